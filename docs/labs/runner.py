# %% [markdown]
# # Lab: the runner
#
# Run the experiment of lecture \ref{lec:runner} yourself. You will write the
# learner, measure its error, teach it with as few days as you can, and then beat it.
#
# In each task, replace the `...` and run the cell: its last line tells you how you did. Solutions
# are at the end.
#
# ## Choose a runner
#
# A day is a pair: its highest temperature in °C, and its precipitation in mm. The target is the
# rectangle of days on which she runs. The `town` and the `target` start as in the lectures.
# Change them or any other setting below, and run the notebook again.

# %%
import numpy as np

from course import target, town
from pacnotes import (
    Box,
    Empirical,
    bounds,
    simulate,
    tightest_fit,
    true_error,
)
from pacnotes.figures import captioned, curves, histograms, rectangles
from pacnotes.tasks import runner as check

days = town.points
weather = Empirical(days)
epsilon, delta = 0.1, 0.05
m = 30
rng = np.random.default_rng(2012)

print("target:", target)
print(f"She runs on {weather.mass(target):.1%} of days in {town.name}.")

# %% [markdown]
# ## Learn once
#
# Draw $m$ days, label them, and fit. Run the cell a few times to see the answer vary.

# %%
points = weather.sample(m, rng=rng)
labels = target.contains(points)
fit = tightest_fit(points, labels)

print("hypothesis:", fit)
print(f"true error: {true_error(fit, target, weather):.1%}")
captioned(
    rectangles.scene(
        rectangles.weather_view(town, target),
        sample=(points, labels),
        target=target,
        hypothesis=fit,
    ),
    caption="The tightest fit errs only in the shaded region.",
    alt="Labelled days, with the hypothesis inside the target.",
)

# %% [markdown]
# That cell used two functions from the package. Neither hides much, as you will now show.
#
# ### Task 1: write the learner
#
# Write the tightest fit (\ref{tightest-fit}) without calling `tightest_fit`. The array `points`
# has a row for each day, and `labels` is `True` where she ran. Return `Box(lower, upper)`, where
# each corner is a pair. Your learner must cope with every sample, however unlucky.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# `points[labels]` holds the positive days, and `.min(axis=0)` takes the least value in each
# column. What if there are none? The empty rectangle is `Box.empty(2)`.
#
# </details>


# %%
def my_fit(points, labels):
    return ...


check.fit(my_fit)

# %% [markdown]
# ### Task 2: measure the error
#
# Every row of `days` is equally likely, so you can find the true error $R(h)$ by counting. Do
# that, without calling `true_error`. Your function must work for any hypothesis, and not just for
# a tightest fit.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# `target.contains(days)` gives the true label of every day. A hypothesis that sticks out of the
# target can be wrong in two ways.
#
# </details>


# %%
def my_error(hypothesis, target, days):
    return ...


check.error(my_error)

# %% [markdown]
# ## Learn many times
#
# `simulate` repeats those steps with fresh samples. A run *fails* if its error is above
# $\varepsilon$.

# %%
runs = simulate(target, weather, m=m, trials=10_000, rng=rng)

print("failures:", runs.failure_rate(epsilon))
captioned(
    histograms.errors(runs, epsilon=epsilon),
    caption=f"True errors with {m} days. Failures are hatched.",
    alt="Histogram of true errors, divided at epsilon.",
)

# %% [markdown]
# ### Task 3: be the teacher
#
# Those samples were left to chance. Suppose instead that you know her rule, and may choose which
# days the learner sees. Choose as few rows of `days` as possible, so that their tightest fit is
# right on *every* day of the record. Guess the number first.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Only the outermost positive days matter. Several days may tie for outermost on one side, and
# some of them are more useful than others.
#
# </details>

# %%
my_days = ...  # a list of [temperature, precipitation] pairs

check.lesson(my_days, days=days, target=target)

# %% [markdown]
# ## How many days are enough?
#
# Without a teacher, we want a sample so large that at most a share $\delta$ of runs fail. Vary
# $m$, and compare the measured failure rate with the worst case over all climates. That comes
# from \ref{binomial-bound}, and the simpler four-strips size from \ref{four-strips}. Both assume
# that her rule is a rectangle and that the days are drawn independently, as they are here. You can
# take them on trust until you reach them.

# %%
exact = bounds.box_exact(epsilon=epsilon, delta=delta)
sizes = np.unique(np.linspace(1, 1.4 * exact, 12).astype(int))
trials = 2000
rates, worst = [], []
for size in sizes:
    runs = simulate(target, weather, m=size, trials=trials, rng=rng)
    rates.append(runs.failure_rate(epsilon))
    worst.append(bounds.box_failure(size, epsilon=epsilon))
    assert rates[-1].could_be_at_most(worst[-1])

enough = sizes[[rate.value <= delta for rate in rates]]
print("first size tried that was enough:", min(enough, default="none"))
print("enough in any climate:", exact)
print("four strips:", bounds.four_strips(epsilon=epsilon, delta=delta))
captioned(
    curves.plot(
        curves.Curve("measured", sizes, rates, at=0.28, offset=(-5, -3)),
        curves.Curve("worst case", sizes, worst, "green", at=0.4),
        xlabel="days in the sample, $m$",
        ylabel="chance of failure",
        percent="y",
        levels={"δ": delta},
    ),
    caption=f"Failures in {trials:,} runs, with 95% intervals.",
    alt="The failure rate falls with m, and is below the worst case.",
)

# %% [markdown]
# ### Task 4: beat the tightest fit
#
# The tightest fit is nearly always too small, and it ignores the negative days. Write a learner
# that is still consistent with its sample, but whose average error is at least a fifth lower. The
# checker tries both on the same samples of the town's days, from many runners whose rules you do
# not know.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Start from the tightest fit, and push each side part of the way to the nearest negative day that
# blocks it. Move one side at a time, or a negative day may slip in at a corner.
#
# </details>


# %%
def my_learner(points, labels):
    return ...


check.rival(my_learner, town=town)

# %% [markdown]
# ## Things to try
#
# 1. Halve $\varepsilon$. Predict what happens to the three sample sizes, then look. Do the same
#    for $\delta$.
# 2. Make the target so small that she runs on fewer than a share $\varepsilon$ of days. Why does
#    the learner never fail?
# 3. Replace `weather` by `Gaussian(days.mean(axis=0), days.std(axis=0))`, importing `Gaussian`
#    from `pacnotes`. Is this climate nearer to the worst case than the town's? What is special
#    about the town's dry days?
# 4. Pass `learner=my_learner` to `simulate`. Does \ref{binomial-bound} say anything about your
#    learner?

# %% [markdown]
# ## Solutions
#
# <!-- follows: lec:exact -->
#
# Try each task before you read on. To run a solution, copy its code into a cell. It has names of
# its own, so it leaves your answers as they are.
#
# **Task 1.** A sample with no positive day is the case that is easy to forget.


# %%
def solved_fit(points, labels):
    if not labels.any():
        return Box.empty(2)
    positives = points[labels]
    return Box(positives.min(axis=0), positives.max(axis=0))


verdict = check.fit(solved_fit)
assert verdict
print(verdict)

# %% [markdown]
# **Task 2.** The mean of an array of booleans is the share that are true.


# %%
def solved_error(hypothesis, target, days):
    return np.mean(hypothesis.contains(days) != target.contains(days))


verdict = check.error(solved_error)
assert verdict
print(verdict)

# %% [markdown]
# **Task 3.** The fit is perfect exactly when the chosen days touch all four sides of the tightest
# fit to the whole record. Days that touch the same sides are interchangeable, so keep one of each
# kind, and try the smallest groups first.

# %%
from itertools import combinations


def solved_lesson(days, target):
    ran = days[target.contains(days)]
    if len(ran) == 0:
        return []
    touches = np.hstack([ran == ran.min(axis=0), ran == ran.max(axis=0)])
    _, one_of_each = np.unique(touches, axis=0, return_index=True)
    for size in range(1, 5):
        for group in map(list, combinations(one_of_each, size)):
            if touches[group].any(axis=0).all():
                return ran[group].tolist()
    raise AssertionError("one day a side is always enough")


solved_days = solved_lesson(days, target)
verdict = check.lesson(solved_days, days=days, target=target)
assert verdict
print(solved_days, verdict, sep="\n")

# %% [markdown]
# **Task 4.** Move each side halfway to the nearest negative day that it would run into. If
# nothing blocks a side, leave it where it is.


# %%
def solved_learner(points, labels):
    box = tightest_fit(points, labels)
    if box.is_empty:
        return box
    low, high = box.lower.copy(), box.upper.copy()
    negatives = points[~labels]
    for axis, other in [(0, 1), (1, 0)]:
        across = negatives[:, other]
        in_line = (low[other] <= across) & (across <= high[other])
        blocks = negatives[in_line, axis]
        below, above = (
            blocks[blocks < low[axis]],
            blocks[blocks > high[axis]],
        )
        if len(below):
            low[axis] = (low[axis] + below.max()) / 2
        if len(above):
            high[axis] = (high[axis] + above.min()) / 2
    return Box(low, high)


verdict = check.rival(solved_learner, town=town)
assert verdict
print(verdict)
