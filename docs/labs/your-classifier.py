# %% [markdown]
# # Lab: your own classifier
#
# How many examples does *your* problem need? Measure it, set the answer beside the bounds of
# lecture \ref{lec:how-many}, and decide which of them you have any right to quote.
#
# In each task, replace the `...` and run the cell: its last line tells you how you did. Solutions
# are at the end.

# %%
import warnings

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.svm import LinearSVC

from pacnotes import bounds, datasets, learning_curve
from pacnotes.figures import captioned, curves
from pacnotes.pages import percent
from pacnotes.tasks import classifier as check

epsilon, delta = 0.15, 0.1
rng = np.random.default_rng(1989)

# %% [markdown]
# ## Your data and your model
#
# **The next cell is the only one that you need to change.** As it stands, a support vector
# machine, which is one way to train a linear rule, learns whether a handwritten digit is odd. Put
# in your own three things, and run the notebook again.
#
# - `points`: a row for each example, in any form that your model takes: an array, a data frame
#   with named columns, or a list of texts. A few hundred rows will do.
# - `labels`: the class of each row, as booleans, whole numbers or text, with none missing.
# - `model`: any scikit-learn classifier. If the features need scaling, or have gaps to fill, put
#   that step in a pipeline with it, so that it too sees only the training sample.
#   `datasets.preparation` is such a step, for a table or for texts.
#
# `datasets.labelled` reads [a CSV file](../reference/data.md#your-own-file). It leaves out row
# numbers and identifiers, since in a sorted file they give the class away.

# %%
digits = datasets.digits()
points = digits.images.reshape(-1, 64) / 16
labels = digits.labels % 2 == 1
model = LinearSVC(dual=False)

# For another model:
# from sklearn.tree import DecisionTreeClassifier
# model = DecisionTreeClassifier(max_depth=5)

# For a CSV file, name the column of labels. To choose the features, add
# features=["Length", "Sex"], or features=["Message"] for a column of texts.
# from sklearn.pipeline import make_pipeline
# table = datasets.labelled("mine.csv", label="Species", gaps=True)
# points, labels = table.points, table.labels
# model = make_pipeline(datasets.preparation(points), model)
# print("features:", *table.names, sep="\n  ")

# %% [markdown]
# ## Measure
#
# `learning_curve` treats your rows as the whole world. It draws a sample from them with
# replacement, fits a copy of the model, and counts its mistakes on *all* the rows. That is the
# exact true error in this small world. It flatters a model that memorises
# (\ref{memorising-curve}), so it stops at a sample of half the rows. If a size is too small for
# your model, it says so and skips that size.

# %%
runs = learning_curve(model, points, labels, trials=20, rng=rng)
sizes = [run.m for run in runs]

labels = np.array(list(labels))
rows, features = len(labels), datasets.feature_count(points)
classes, counts = np.unique(labels, return_counts=True)
print(f"{rows:,} rows, {features:,} features, {len(classes)} classes")
constant_error = 1 - counts.max() / rows
print(f"error of the best constant rule: {constant_error:.1%}")
print("\n     m  mean error  runs above ε")
for run in runs:
    failed = f"{run.failures(epsilon).sum()} of {len(run.errors)}"
    print(f"{run.m:6}{run.errors.mean():12.1%}{failed:>14}")

# %% [markdown]
# ### Task 1: read the curve
#
# Write a function that finds the smallest size tried at which a share of at most $\delta$ of the
# runs have an error above $\varepsilon$. Return `None` if there is no such size. Each `run` has
# its size in `run.m`, and an array of true errors in `run.errors`. Then try it on `runs`. With so
# few runs at each size, the answer is an estimate and no guarantee.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# The mean error will not tell you. `run.errors > epsilon` marks the runs that fail.
#
# </details>


# %%
def my_enough(runs, epsilon, delta):
    return ...


check.enough(my_enough)

# %% [markdown]
# ## What theory asks for
#
# ### Task 2: the VC bound
#
# Take the class of linear rules on as many features as your data have, whatever your model is.
# (Texts have a feature for each distinct word.) What is the least sample size that \ref{vc-upper}
# accepts for your $\varepsilon$ and $\delta$? Work from the theorem, without calling `bounds`, and
# guess the number of digits first.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# \ref{vc-half-spaces} gives the VC dimension. The size must meet two conditions, and `np.log2` is
# the logarithm that they use.
#
# </details>

# %%
my_size = ...

check.vc_size(my_size, features=features, epsilon=epsilon, delta=delta)

# %% [markdown]
# The picture sets the measured error beside two bounds. One is the VC bound for linear rules. The
# other is what \ref{holdout-error} would certify if we tested each fit on `m_test` fresh draws.
# By \ref{unbiased} the number of mistakes in such a test is binomial, so we can simulate it from
# the true error.

# %%
m_test = 500
certified = []
for run in runs:
    tests = rng.binomial(m_test, run.errors)
    limits = [bounds.holdout_error(k, m_test, delta=delta) for k in tests]
    certified.append(np.mean(limits))

goals = np.geomspace(0.6, 0.03, 20)
asked = [
    bounds.vc_upper(features + 1, epsilon=e, delta=delta) for e in goals
]
means = [run.mean_error() for run in runs]
captioned(
    curves.plot(
        curves.Curve("measured", sizes, means, at=None),
        curves.Curve("test-set bound", sizes, certified, "orange", at=None),
        curves.Curve(
            "VC bound,\nif it applied", asked, goals, "purple", at=None
        ),
        xlabel="training examples, $m$",
        ylabel="true error",
        log="x",
        percent="y",
    ),
    caption=f"Averages over the runs. Each test has {m_test} examples.",
    alt="The measured error and two bounds on it, against the sample size.",
)

# %% [markdown]
# ## Which bounds apply?
#
# A formula gives a number whether or not its theorem applies. Each of these three results needs
# independent examples, from the distribution on which the hypothesis will be used. Each needs
# something more as well.
#
# - **The VC bound** (\ref{vc-upper}) needs two labels, and a hypothesis that is *consistent* with
#   the sample, from a class of known VC dimension. The curve above is for linear rules. It says
#   nothing about a tree or a network.
# - **The finite-class bound** (\ref{finite-agnostic}) allows noise. It needs a finite class,
#   fixed beforehand, and a hypothesis with the *fewest mistakes* on the sample. It promises only
#   to come near the best in the class.
# - **The test-set bound** (\ref{holdout-error}) allows any model and any number of labels. It
#   needs test examples that played *no part* in choosing the hypothesis.
#
# A computer can check a little of this. Whether your rows are independent, and like the future,
# only you can know. We also hold out each fifth of the rows in turn. If the error on those is far
# above the end of the measured curve, the model has memorised, and the picture flatters it.

# %%
# The learning curve has already passed on the model's warnings.
with warnings.catch_warnings(action="ignore"):
    wrong = np.sum(
        clone(model).fit(points, labels).predict(points) != labels
    )
    folds = KFold(5, shuffle=True, random_state=rng.integers(2**32))
    guesses = cross_val_predict(model, points, labels, cv=folds)

print(f"Fitted to all {rows:,} rows, the model is wrong on {wrong:,}.")
print(f"On rows held out, its error is {np.mean(guesses != labels):.1%}.")
print(f"The best constant rule's is {constant_error:.1%}.")
if len(classes) != 2:
    print("There are not two labels, so the VC bound does not apply.")
elif wrong:
    print("It is not always consistent, so the VC bound does not apply.")
else:
    print("The VC curve applies if it is linear and always consistent.")

# %% [markdown]
# ### Task 3: choose the theorem
#
# For each situation, say which of the three results gives a guarantee: `"vc"`, `"finite"`,
# `"test"` or `"none"`. The examples are plentiful, independent, and drawn like future ones,
# unless we say otherwise.
#
# - **(a)** Before seeing any data, doctors list a thousand rules for a diagnosis. You use all
#   your examples to pick the rule with the fewest mistakes. It still makes some.
# - **(b)** You fit logistic regression to all your examples. It gets a few of them wrong.
# - **(c)** A machine accepts or rejects parts by an unknown linear rule. From all your examples
#   you find real weights that label every one correctly.
# - **(d)** You train a forest on half of one hospital's patients, and test it once on the other
#   half. It is to be used in a children's clinic.
# - **(e)** You train a huge network on noisy labels, by a method that nobody understands. It
#   still gets some wrong. You test it once, on examples that you had locked away.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Do not ask how good the model is. Take each result in turn, and look for an assumption that
# fails.
#
# </details>

# %%
my_choices = {"a": ..., "b": ..., "c": ..., "d": ..., "e": ...}

check.applies(my_choices)

# %% [markdown]
# ### Task 4: certify your model
#
# Write the procedure that you could use at work. It splits the rows into a training part and a
# test part, fits `model` once, and returns the test-set bound on the true error of that fit. Do
# not assume that the rows come in a random order. The checker passes in a model of its own, which
# notes every row that it is shown. When it is satisfied, try your function on your own data.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# `train_test_split`, in `sklearn.model_selection`, shuffles and splits rows of any form. Then you
# need `model.fit`, `model.predict` and `bounds.holdout_error`.
#
# </details>


# %%
def my_certificate(model, points, labels, delta):
    return ...


check.certificate(my_certificate)

# %% [markdown]
# ## Things to try
#
# 1. Shuffle the labels, with `labels = rng.permutation(labels)`, so that there is nothing to
#    learn. Try a tree of unlimited depth. Why does the measured curve still fall, and what does
#    your certificate say?
# 2. Add a hundred columns of random numbers to `points`. Which curves move, and how far?
# 3. You try ten models and report the best certificate. Why is it no longer valid? Repair it with
#    \ref{best-of-many}.

# %% [markdown]
# ## Solutions
#
# <!-- follows: lec:how-many -->
#
# Try each task before you read on. To run a solution, copy its code into a cell. It has names of
# its own, so it leaves your answers as they are.
#
# **Task 1.** A measured curve need not fall steadily, so look at every size.


# %%
def solved_enough(runs, epsilon, delta):
    good = [run.m for run in runs if np.mean(run.errors > epsilon) <= delta]
    return min(good, default=None)


verdict = check.enough(solved_enough)
assert verdict
print("enough here:", solved_enough(runs, epsilon, delta))
print(verdict)

# %% [markdown]
# **Task 2.** The VC dimension is one more than the number of features. Take the larger of the two
# sizes, and round up.

# %%
for_delta = 4 / epsilon * np.log2(2 / delta)
for_class = 8 * (features + 1) / epsilon * np.log2(13 / epsilon)
solved_size = int(np.ceil(max(for_delta, for_class)))

verdict = check.vc_size(
    solved_size,
    features=features,
    epsilon=epsilon,
    delta=delta,
)
assert verdict
print(solved_size, verdict, sep="\n")

# %% [markdown]
# **Task 3.** In (a) the class is finite and the choice has the fewest mistakes. In (b) the fit is
# not consistent, the class is infinite, and nothing was held back. In (c) the fit is a consistent
# linear rule. In (d) the test is honest, but it is a test on other patients. In (e) the method
# does not matter, because the test is fresh.

# %%
solved_choices = {
    "a": "finite",
    "b": "none",
    "c": "vc",
    "d": "none",
    "e": "test",
}

verdict = check.applies(solved_choices)
assert verdict
print(verdict)

# %% [markdown]
# **Task 4.** Any share may be kept for the test. A larger one gives a tighter bound, on a model
# that has learned from less. Unlike the curve, this bound is about the world that your rows came
# from, provided that they are independent draws from it.

# %%
from sklearn.model_selection import train_test_split


def solved_certificate(model, points, labels, delta):
    train, test, train_labels, test_labels = train_test_split(
        points, labels, test_size=1 / 3, random_state=rng.integers(2**32)
    )
    fitted = clone(model).fit(train, train_labels)
    mistakes = np.sum(fitted.predict(test) != test_labels)
    return bounds.holdout_error(mistakes, len(test_labels), delta=delta)


verdict = check.certificate(solved_certificate)
assert verdict
solved_bound = solved_certificate(model, points, labels, delta)
print(
    f"true error: at most {percent(solved_bound, 'up')}, with δ = {delta}"
)
print(f"error of the best constant rule: {constant_error:.1%}")
print(verdict)
