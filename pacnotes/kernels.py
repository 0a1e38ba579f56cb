"""Kernels, the scores that are built from them, and the support vector machine that fits one.

A kernel here is a function of an (m, d) and an (n, d) array of points. It returns the (m, n) table
of its values. No score has an intercept: for one, add a constant to the kernel.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import (
    Floats,
    binary_labels,
    count,
    magnitude,
    numbers,
    point_rows,
    refusal,
    some_points,
    vector,
)
from pacnotes._exact import merged

Kernel: TypeAlias = Callable[[ArrayLike, ArrayLike], Floats]

# As a share of the size of a Gram matrix's entries. Rounding could explain a smaller fault.
_ROUNDING = 1e-9
_MOST_STEPS = 2_000_000
# The solver's table grows with the square of this, and then takes about half a gigabyte.
_MOST_EXAMPLES = 4000


def polynomial(degree: int) -> Kernel:
    """The kernel K(x, x′) = (1 + x · x′)^degree. Degree 1 gives the linear rules, with a threshold.

    Examples:
        >>> polynomial(2)([[1, 2]], [[3, 1], [0, 0]]).tolist()
        [[36.0, 1.0]]
    """
    degree = count("degree", degree, least=1)

    def kernel(points: ArrayLike, others: ArrayLike) -> Floats:
        rows, columns = _both(points, others)
        with np.errstate(over="ignore", invalid="ignore"):
            return numbers("the kernel's values", (1 + rows @ columns.T) ** degree)

    return kernel


def gaussian(width: float) -> Kernel:
    """The kernel K(x, x′) = exp(−‖x − x′‖²/(2τ²)), whose `width` is τ.

    Examples:
        >>> gaussian(5)([[0, 0]], [[0, 0], [3, 4]]).round(4).tolist()
        [[1.0, 0.6065]]
    """
    from scipy.spatial.distance import cdist

    width = float(magnitude("width", width))

    def kernel(points: ArrayLike, others: ArrayLike) -> Floats:
        # A distance that overflows gives 0, as it should.
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(-((cdist(*_both(points, others)) / width) ** 2) / 2))

    return kernel


def gram_vectors(gram: ArrayLike) -> Floats:
    """Vectors, as the rows of an (m, m) array, whose dot products are the entries of `gram`.

    There are some exactly if it is symmetric and positive semidefinite. Any other is refused.

    Examples:
        >>> vectors = gram_vectors([[4, 2], [2, 1]])
        >>> (vectors @ vectors.T).round(9).tolist()
        [[4.0, 2.0], [2.0, 1.0]]
    """
    values, directions = np.linalg.eigh(_semidefinite("gram", gram))
    return np.asarray(directions * np.sqrt(np.maximum(values, 0)))


@dataclass(frozen=True, eq=False, init=False)
class KernelScore:
    """The function f(x) = Σ αⱼ K(cⱼ, x). Call it on (m, d) points for their scores.

    Attributes:
        kernel: K.
        centres: The points cⱼ, shape (n, d).
        coefficients: α, shape (n,).

    Examples:
        >>> f = KernelScore(polynomial(1), [[2], [-2]], [1, -1])
        >>> f([[3]]).tolist(), f.norm
        ([12.0], 4.0)
        >>> f.margins([[3], [1]], [1, -1]).tolist()
        [3.0, -1.0]
    """

    kernel: Kernel
    centres: Floats
    coefficients: Floats

    def __init__(self, kernel: Kernel, centres: ArrayLike, coefficients: ArrayLike) -> None:
        rows, alpha = point_rows(centres, name="centres"), vector("coefficients", coefficients)
        if len(alpha) != len(rows):
            raise refusal("coefficients", f"{len(rows)} numbers, one for each centre", coefficients)
        object.__setattr__(self, "kernel", kernel)
        object.__setattr__(self, "centres", rows)
        object.__setattr__(self, "coefficients", alpha)

    def __call__(self, points: ArrayLike) -> Floats:
        rows = point_rows(points, self.centres.shape[1])
        return self.coefficients @ self.kernel(self.centres, rows)

    @property
    def norm(self) -> float:
        """‖f‖, whose square is Σ αᵢ αⱼ K(cᵢ, cⱼ). K must be a kernel at the centres."""
        gram = _semidefinite("the kernel's Gram matrix", self.kernel(self.centres, self.centres))
        return sqrt(max(float(self.coefficients @ gram @ self.coefficients), 0))

    def margins(self, points: ArrayLike, labels: ArrayLike) -> Floats:
        """y f(x)/‖f‖ for each example, which is what the margin bound measures. 0 if ‖f‖ = 0."""
        scores, length = self(points), self.norm
        signed = np.where(binary_labels(labels, len(scores)), scores, -scores)
        return signed / length if length else np.zeros(len(scores))


def kernel_machine(
    kernel: Kernel, points: ArrayLike, labels: ArrayLike, *, strength: float
) -> KernelScore:
    """The f that minimises the mean of max(0, 1 − y f(x)) plus λ‖f‖², found by scikit-learn.

    `strength` is λ. The search stops when each y f(x) meets its condition for a minimum to about
    three decimals. The sample may have up to 4,000 different examples, and any number of repeats.

    Examples:
        >>> f = kernel_machine(polynomial(2), [[-1], [0], [1]], [-1, 1, -1], strength=0.001)
        >>> f([[-1], [0], [1], [2]]).round(1).tolist()
        [-1.0, 1.0, -1.0, -7.0]
    """
    rows, strength = some_points(points), float(magnitude("strength", strength))
    y = np.where(binary_labels(labels, len(rows)), 1, -1)
    examples, repeats = merged(np.column_stack([rows, y]), np.ones(len(y)))
    if len(examples) > _MOST_EXAMPLES:
        raise refusal("points", f"at most {_MOST_EXAMPLES:,} different examples", len(examples))
    centres, signs = examples[:, :-1], examples[:, -1]
    gram = _semidefinite("the kernel's Gram matrix", kernel(centres, centres))
    shares = _shares(gram * np.outer(signs, signs), prices=repeats / (2 * strength * len(rows)))
    return KernelScore(kernel, centres[shares > 0], (signs * shares)[shares > 0])


def _shares(signed_gram: Floats, *, prices: Floats) -> Floats:
    """How much of each example's yφ(x) is in the soft-margin machine's weights."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    # SVC always fits an intercept. Give each example a mirror image with the other label, and half
    # of its price: then an intercept is of no use, and the weights are the best without one.
    mirrored = np.kron([[1, -1], [-1, 1]], signed_gram)
    solver = SVC(kernel="precomputed", max_iter=_MOST_STEPS)
    with warnings.catch_warnings():
        warnings.simplefilter("error", ConvergenceWarning)
        try:
            solver.fit(mirrored, np.repeat([1, -1], len(prices)), np.tile(prices / 2, 2))
        except ConvergenceWarning:
            raise ValueError("strength must be larger: no minimum was reached") from None
    originals = solver.support_ % len(prices)
    return np.asarray(np.bincount(originals, np.abs(solver.dual_coef_[0]), len(prices)), float)


def _both(points: ArrayLike, others: ArrayLike) -> tuple[Floats, Floats]:
    rows = point_rows(points)
    return rows, point_rows(others, rows.shape[1], name="others")


def _semidefinite(name: str, matrix: ArrayLike) -> Floats:
    gram = numbers(name, matrix)
    if gram.ndim != 2 or not 0 < len(gram) == gram.shape[1]:
        raise refusal(name, "a square table", gram.shape)
    scaled = gram / (np.abs(gram).max() or 1)
    if np.abs(scaled - scaled.T).max() > _ROUNDING:
        raise ValueError(f"{name} must be symmetric")
    try:
        np.linalg.cholesky(scaled + _ROUNDING * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        raise ValueError(f"{name} must be positive semidefinite") from None
    return gram
