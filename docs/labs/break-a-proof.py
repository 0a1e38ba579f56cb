# %% [markdown]
# # Lab: break a proof
#
# **The four claims in this lab are false.** Each comes with a proof that has one bad step, like
# the short proof of lecture \ref{lec:exact}. Each says "for every distribution", so
# a single distribution refutes it. Your job is to find that distribution. Look for the bad step
# first, because it tells you where to put the mass.
#
# In each task, replace the `...` and run the cell: its last line tells you how you did. Solutions
# are at the end.
#
# ## How to play
#
# You may change these settings. Keep $\varepsilon$ and $\delta$ between a thousandth and a fifth,
# where every claim can be broken.

# %%
import numpy as np

from pacnotes import Box, Empirical, Uniform, bounds, simulate
from pacnotes.figures import captioned, curves
from pacnotes.tasks import proofs as check

epsilon, delta = 0.1, 0.05
m_test = 100  # the size of the test set in task 3
rng = np.random.default_rng(1984)

# %% [markdown]
# `Empirical(points, weights)` puts the given masses on the given points. On a line, a point is a
# list of one number, as in `Empirical([[-1], [2]], [1, 3])`. With up to a dozen points, the
# checker computes the chance of failure exactly. You may also offer `Uniform(box)`, or any other
# distribution in `pacnotes`, or one of your own. Where the checker has to simulate it, the claim
# must fail so often that luck cannot explain it. If the result is close, the checker runs more
# trials, which takes a few seconds.
#
# Here is a round played for you, against \ref{one-region}. Put mass $q$ on each of four outer
# points, and the rest in the middle. Which $q$ hurts the learner most?

# %%
square = Box([0, 0], [1, 1])
m = bounds.threshold(epsilon=epsilon, delta=delta)


def five_points(q):
    outer = [[0, 0.5], [1, 0.5], [0.5, 0], [0.5, 1]]
    return Empirical([*outer, [0.5, 0.5]], [q, q, q, q, 1 - 4 * q])


masses = epsilon * np.linspace(0.26, 1.21, 20)
rates = []
for q in masses:
    runs = simulate(square, five_points(q), m=m, trials=2000, rng=rng)
    rates.append(runs.failure_rate(epsilon))

captioned(
    curves.plot(
        curves.Curve("measured", masses, rates, joined=False, at=0.3),
        xlabel="mass of each outer point, $q$",
        ylabel="chance of failure",
        percent="xy",
        levels={"δ": delta},
        marks={"ε/3": epsilon / 3, "ε/2": epsilon / 2, "ε": epsilon},
    ),
    caption="Every rate that is truly above δ refutes the claim.",
    alt="The failure rate against q is a saw, with a jump at each mark.",
)

# %% [markdown]
# The rate jumps wherever one fewer missed point is enough to make the error exceed $\varepsilon$.
# After each jump it falls, because heavier points are harder to miss. Remember this: **the most
# harmful point is just heavy enough to matter.**
#
# ## Task 1: a union bound, done properly?
#
# > **False claim.** For every distribution on the plane, the tightest fit to the unit square
# > $[0, 1]^2$ has error at most $\varepsilon$ with probability at least $1 - \delta$, once
# > $m \ge \ln(4/\delta)/\varepsilon \unchecked{part of a false claim}$.
#
# 1. If the target has mass at most $\varepsilon$, nothing can fail. Otherwise, before sampling,
#    fix along each side the narrowest closed strip of mass at least $\varepsilon$.
# 2. If the sample hits all four strips, the fit reaches into each, and so its error is at most
#    $\varepsilon$.
# 3. Each strip is missed with probability at most
#    $(1-\varepsilon)^m \le e^{-\varepsilon m} \unchecked{from a false proof}$.
# 4. By the union bound, some strip is missed with probability at most
#    $4e^{-\varepsilon m} \le \delta \unchecked{from a false proof}$.
#
# Break it, at the least $m$ that it allows.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Compare it with the proof of \ref{four-strips}. If the fit only just reaches into each strip,
# how much does it leave out? You do not need anything exotic.
#
# </details>

# %%
my_first = ...

check.thick_strips(my_first, epsilon=epsilon, delta=delta)

# %% [markdown]
# ## Task 2: learning the shape
#
# > **False claim.** For every distribution on the unit square, the tightest fit to that square
# > covers at least $1 - \varepsilon$ of its area with probability at least $1 - \delta$, once
# > $m \ge (4/\varepsilon)\ln(4/\delta) \unchecked{part of a false claim}$.
#
# 1. Before sampling, fix along each side a strip of width $\varepsilon/4$.
# 2. If the sample hits all four strips, the fit leaves out an area of at most $\varepsilon$.
# 3. Each strip is a share $\varepsilon/4$ of the square, so it is missed with probability at most
#    $(1 - \varepsilon/4)^m$.
# 4. By the union bound, some strip is missed with probability at most
#    $4e^{-\varepsilon m/4} \le \delta \unchecked{from a false proof}$.
#
# Break it, at the least $m$ that it allows. Keep all the mass inside the square.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# The proof is correct for the uniform distribution. Which step uses that without saying so?
#
# </details>

# %%
my_second = ...

check.area(my_second, epsilon=epsilon, delta=delta)

# %% [markdown]
# ## Task 3: an error bar
#
# On the line, the target is $[0, \infty)$ and the hypothesis is $[1, \infty)$. It was fixed in
# advance. Its true error is $R$, and its error on a test set of $m_{\text{test}}$ points is
# $\hat R$.
#
# > **False claim.** For every distribution, with probability at least $1 - \delta$,
# >
# > $$R \le \hat R + \sqrt{\frac{\hat R(1 - \hat R)}{m_{\text{test}}\,\delta}}. \unchecked{false}$$
#
# 1. The number of mistakes is binomial (\ref{unbiased}), so $\hat R$ has mean $R$ and variance
#    $s^2 = R(1 - R)/m_{\text{test}} \unchecked{from a false proof}$.
# 2. Markov's inequality (\ref{markov}), applied to $(\hat R - R)^2$, shows that
#    $R \le \hat R + s/\sqrt{\delta} \unchecked{from a false proof}$
#    with probability at least $1 - \delta$.
# 3. We do not know $R$, but $\hat R$ is an unbiased estimate of it, so we may put $\hat R$ for
#    $R$ in $s$.
#
# Break it, for the `m_test` in the settings.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# All that matters is the mass of the stretch where the hypothesis errs. What does the claim say
# after a test with no mistakes?
#
# </details>

# %%
my_third = ...

check.error_bar(my_third, n=m_test, delta=delta)

# %% [markdown]
# ## Task 4: meeting in the middle
#
# The target is again $[0, \infty)$. The *midpoint learner* puts its threshold halfway between the
# greatest negative point and the least positive one, and predicts $1$ from there upwards. If it
# has seen only one label, it always predicts that label. This seems wiser than the tightest fit,
# so surely \ref{thresholds} holds for it too.
#
# > **False claim.** For every distribution on the line, the midpoint learner has error above
# > $\varepsilon$ with probability at most $(1-\varepsilon)^m$.
#
# 1. The learner errs only between its own threshold and $0$, and no sample point lies there.
# 2. That region is on one side of $0$. The two sides are alike, so without loss of generality it
#    is on the right.
# 3. Fix the narrowest stretch $[0, t]$ of mass at least $\varepsilon$. If the error is above
#    $\varepsilon$, the error region contains this stretch, so the sample has missed it.
# 4. The stretch does not depend on the sample, so it is missed with probability at most
#    $(1-\varepsilon)^m$.
#
# Break it, for the $m$ of the round above: $\ln(1/\delta)/\varepsilon$, rounded up. This one is
# hard, and the uniform distribution will not help you.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Give the learner two separate ways to fail, each nearly as likely as the claim allows. Four
# points are enough. You choose their distances as well as their masses, and a distant point pulls
# a midpoint a long way.
#
# </details>

# %%
my_fourth = ...

check.midpoint(my_fourth, epsilon=epsilon, delta=delta)

# %% [markdown]
# ## Things to try
#
# 1. Repair each claim, changing as little as you can, and prove the repaired version.
# 2. Break the first claim with an `Empirical`, using as few points as you can. How near can a
#    dozen points come to \ref{binomial-bound}?
# 3. Invent a false claim of your own, with a proof that would fool a friend.

# %% [markdown]
# ## Solutions
#
# <!-- follows: lec:finite -->
#
# Try each task before you read on. To run a solution, copy its code into a cell. It has names of
# its own, so it leaves your answers as they are.
#
# **Task 1.** The fit may lose nearly $\varepsilon$ on *each* side. Any distribution that lets it
# lose a little everywhere will show this. The repair is to share $\varepsilon$ among the strips,
# which gives \ref{four-strips}.

# %%
solved_first = Uniform(square)

verdict = check.thick_strips(solved_first, epsilon=epsilon, delta=delta)
assert verdict
print(verdict)

# %% [markdown]
# **Task 2.** Put all the mass on one point. The fit is that point, with no area at all. Yet its
# true error is zero: PAC learning promises good predictions, and never promised to find the
# target.

# %%
solved_second = Empirical([[0.5, 0.5]])

verdict = check.area(solved_second, epsilon=epsilon, delta=delta)
assert verdict
print(verdict)

# %% [markdown]
# **Task 3.** Make mistakes possible, but so rare that the test usually sees none. The error bar
# then has no length, and the claim says that the hypothesis is perfect. \ref{holdout-error} is
# the repair: it allows for every true error that could have given the result.

# %%
rare = 1 / (2 * m_test)
solved_third = Empirical([[0.5], [2]], [rare, 1 - rare])

verdict = check.error_bar(solved_third, n=m_test, delta=delta)
assert verdict
print(verdict)

# %% [markdown]
# **Task 4.** Put a point of mass just over $\varepsilon$ close to $0$ on each side, and the rest
# of the mass far away on both sides. If the sample misses just one of the near points, the far
# point on that side drags the midpoint past it. So there are two ways to fail, each with
# probability nearly $(1-\varepsilon)^m$. "Without loss of generality" may be said of a fixed
# thing, but here the sample chooses the side. \ref{any-threshold} is the repair.

# %%
near = 1.001 * epsilon
solved_fourth = Empirical(
    [[-10], [-1], [1], [10]],
    [0.5 - near, near, near, 0.5 - near],
)

verdict = check.midpoint(solved_fourth, epsilon=epsilon, delta=delta)
assert verdict
print(verdict)
