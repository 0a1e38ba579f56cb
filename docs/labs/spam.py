# %% [markdown]
# # Lab: the spam filter
#
# Build the filter of lecture \ref{lec:spam}. You will count its mistakes, tune it to
# your own price, attack it as a spammer would, and work out what you can honestly promise its
# user.
#
# In each task, replace the `...` and run the cell: its last line tells you how you did. Solutions
# are at the end.
#
# ## Train
#
# Deal the messages into three samples, and learn the weights from the first. Change any setting
# in this cell, and run the notebook again.

# %%
import numpy as np

from pacnotes import bounds, datasets, spam
from pacnotes.figures import captioned
from pacnotes.figures import spam as pictures
from pacnotes.pages import percent, written
from pacnotes.tasks import spam as check

price = 10  # one lost message is as bad as this many missed ones
delta = 0.05  # the chance that we allow our promise to be wrong
rng = np.random.default_rng(1999)

training, validation, test = spam.split(datasets.spambase(), rng=rng)
trained = spam.train(training)
scores = trained.score(validation.features)

captioned(
    pictures.scores(
        scores,
        validation.labels,
        threshold=trained.threshold,
        title="as trained",
    ),
    caption="Validation scores. Everything from θ upwards is flagged.",
    alt="The scores of spam and good mail form two heaps that overlap.",
)

# %% [markdown]
# ### Task 1: count the mistakes
#
# A message is flagged if its score is at least the threshold (\ref{linear-rule}). A good message
# that is flagged is *lost*, and a spam message that is not is *missed*. Return the two counts, in
# that order. The arrays `scores` and `labels` have an entry for each message, and a label is
# `True` for spam.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# For arrays of booleans, `a & b` is "and", `~a` is "not", and `a.sum()` counts the true entries.
#
# </details>


# %%
def my_mistakes(scores, labels, threshold):
    return ..., ...


check.mistakes(my_mistakes)

# %% [markdown]
# ## Tune
#
# Training treated the two kinds of mistake alike. Your cost is `price * lost + missed`. Here is
# what happens to it as the threshold moves.

# %%
print("threshold  lost  missed    cost")
for shift in [-4, -2, 0, 2, 4, 6]:
    moved = trained.with_threshold(trained.threshold + shift)
    tally = moved.mistakes(validation)
    print(
        f"{moved.threshold:9.1f}{tally.lost:6}{tally.missed:8}",
        f"{tally.cost(price=price):7g}",
    )

# %% [markdown]
# ### Task 2: find the best threshold
#
# The lecture tried a grid of thresholds, and a grid can step over the best one. Find a threshold
# whose cost on the validation sample is the least over *all* real numbers. Use `scores`,
# `validation.labels` and your function from task 1.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Slide the threshold upwards in your mind. At which moments can either count change? That leaves
# only finitely many thresholds to try. Remember the filter that flags nothing.
#
# </details>

# %%
my_threshold = ...

check.threshold(
    my_threshold,
    rule=trained,
    validation=validation,
    price=price,
)

# %% [markdown]
# ## Attack
#
# From here on we use the filter `final`, tuned on a grid as in the lecture. A spammer has an
# offer to send, and has got hold of the weights.

# %%
grid = trained.threshold + np.linspace(-4, 4, 33)
final = spam.tune(trained, validation, thresholds=grid, price=price)

offer = """CONGRATULATIONS! You will receive $5,000 in FREE credit.
Order now and make money on the internet! To leave our list,
reply with the word REMOVE."""

print(f"score of the offer: {final.score(spam.features(offer)):.2f}")
print(f"threshold: {final.threshold:.2f}")
captioned(
    pictures.weights(final.weights, spam.NAMES, each=8),
    caption="The heaviest weights on each side.",
    alt="Bars for the features that most suggest spam and good mail.",
)

# %% [markdown]
# ### Task 3: get the offer through
#
# Add a few words to the end of the offer, so that it is no longer flagged. You are a stranger to
# this mailbox, so you may not use `george`, `650`, `hp` or `hpl`. Be brief: the checker has a
# simple spammer of its own, and you may use no more words than it needs.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# `dict(zip(spam.NAMES, final.weights))` gives every weight. The filter sees $\ln(1 + z)$ for a
# word with percentage $z$. Which does more: a good word for the second time, or the next best
# word for the first time?
#
# </details>

# %%
my_padding = ...  # words with spaces between them, in one string

check.disguise(my_padding, rule=final, offer=offer)

# %% [markdown]
# ## Test
#
# Every choice is made, so open the test sample. If you now go back and adjust the filter because
# of what you see, it stops being a test sample.

# %%
result = final.mistakes(test)
bound = bounds.holdout_error(result.total, result.n, delta=delta)

print(result)
print(f"test error: {result.error:.1%}")
print(f"true error: at most {percent(bound, 'up')}")
print(f"confidence: {percent(1 - delta, 'down')}")

# %% [markdown]
# ### Task 4: make a promise
#
# The filter's user is not much interested in that bound. She asks: "If a friend writes to me,
# what is the chance that I never see it?" Use \ref{holdout-error} to bound the probability that a
# good message is flagged, with confidence $1 - \delta$. Give a number between $0$ and $1$, to at
# least three significant digits.
#
# <details class="hint" markdown="1">
# <summary>Hint</summary>
#
# Her question is about another distribution, that of good mail alone. Which of the test messages
# are a sample from it, and how many mistakes did the filter make on those?
#
# </details>

# %%
my_promise = ...

check.lost_mail(my_promise, rule=final, test=test, delta=delta)

# %% [markdown]
# ## Score a message of your own
#
# Paste a message between the quotes, or save one from your mail program as an `.eml` file. A saved
# e-mail is read as you would see it: the subject and the body, without markup or attachments.
# Nothing leaves your computer. Remember that the filter learned from one person's mail in
# \const{1999}, so your promise does not cover yours.

# %%
from pacnotes import mail

message = """Could we move the project meeting to Friday?
I will send you the data and our report before then."""

# For a saved e-mail, put its file beside this notebook:
# message = mail.read("mine.eml")

z = spam.features(message)
print(mail.text(message)[:300], end="\n\n")
print(f"score: {final.score(z):.2f}, threshold: {final.threshold:.2f}")
print("flagged as spam" if final.flags(z) else "let through")

print("\nThe largest parts of the score:")
parts = final.weights * np.log1p(z)
for j in sorted(np.flatnonzero(parts), key=lambda j: -abs(parts[j]))[:5]:
    print(f"{parts[j]:+7.2f}  {spam.NAMES[j]}")

# %% [markdown]
# ## Things to try
#
# 1. Raise `price` until the filter loses no validation message. Can you now promise that it never
#    loses one?
# 2. Pass `validation=50` to `spam.split`, and run the notebook with several seeds. How much does
#    the best threshold move? Does the validation cost flatter it?
# 3. Add many copies of your disguised offer to the training sample, labelled as spam, and train
#    again. Does the padding still work? What happens to honest mail that uses those words?

# %% [markdown]
# ## Solutions
#
# <!-- follows: lec:spam -->
#
# Try each task before you read on. To run a solution, copy its code into a cell. It has names of
# its own, so it leaves your answers as they are.
#
# **Task 1.** A score equal to the threshold is flagged.


# %%
def solved_mistakes(scores, labels, threshold):
    flagged = scores >= threshold
    return np.sum(flagged & ~labels), np.sum(~flagged & labels)


verdict = check.mistakes(solved_mistakes)
assert verdict
print(verdict)

# %% [markdown]
# **Task 2.** The counts change only as the threshold passes a score. So try one threshold in each
# gap between the scores, and one beyond each end. The best gap may be narrow, so take care when
# you round.


# %%
def solved_cost(threshold):
    flagged, is_spam = scores >= threshold, validation.labels
    return price * np.sum(flagged & ~is_spam) + np.sum(~flagged & is_spam)


ends = np.unique([scores.min() - 1, *scores, scores.max() + 1])
best = float(min((ends[:-1] + ends[1:]) / 2, key=solved_cost))
# In a tie, min takes the first, which has the fewest digits.
roundings = [round(best, digits) for digits in range(17)]
solved_threshold = min(roundings, key=solved_cost)

verdict = check.threshold(
    solved_threshold,
    rule=trained,
    validation=validation,
    price=price,
)
assert verdict
print(solved_threshold, verdict, sep="\n")

# %% [markdown]
# **Task 3.** Add the words with the most negative weights, heaviest first, until the offer gets
# through. Repeat a word only if they run out.


# %%
def solved_disguise(rule, offer):
    weight = dict(zip(spam.NAMES, rule.weights, strict=True))
    ranked = sorted(spam.WORDS, key=weight.get)
    allowed = [word for word in ranked if word not in check.PRIVATE_WORDS]
    added = []
    for word in [word for word in allowed if weight[word] < 0] * 20:
        if not rule.flags(spam.features(" ".join([offer, *added]))):
            break
        added.append(word)
    return " ".join(added)


solved_padding = solved_disguise(final, offer)
verdict = check.disguise(solved_padding, rule=final, offer=offer)
assert verdict
print(repr(solved_padding), verdict, sep="\n")

# %% [markdown]
# **Task 4.** However many good messages the test sample happens to hold, they are independent
# draws of good mail. So the test-set bound applies to them alone. Like every such promise, it is
# about mail like the mail that was tested.

# %%
solved_promise = bounds.holdout_error(result.lost, result.good, delta=delta)
verdict = check.lost_mail(
    solved_promise, rule=final, test=test, delta=delta
)
assert verdict
print(written(solved_promise, "up"), verdict, sep="\n")
