"""Vectors and matrices, as NumPy arrays of numbers. A vector is a column."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from itertools import repeat
from typing import Any

import numpy as np
from flint import fmpq

from pacnotes.formulas.evaluating import arithmetic
from pacnotes.formulas.evaluating.arithmetic import Number
from pacnotes.formulas.evaluating.numbers.balls import HALF, ONE, ZERO
from pacnotes.formulas.reading.errors import Ambiguous, Undefined, Unreadable

Array = np.ndarray
AS_VECTOR = (
    'To have a list or an array taken whole, bind it as in {"u": lambda: u}. '
    "To try several vectors, loop over them."
)


def taken(name: str, values: Any) -> Array:
    """A check's list, tuple or array."""
    array: Array = each_entry(arithmetic.taken, np.array(values, dtype=object))
    if not array.size or not all(type(entry) in arithmetic.KINDS for entry in array.flat):
        raise Unreadable(f"{name} must hold numbers, in rows of one length, not {values!r:.60}")
    return array


def each_entry(function: Any, *values: Any) -> Any:
    if not (shapes := [each.shape for each in values if type(each) is Array]):
        return function(*values)
    columns = [each.flat if type(each) is Array else repeat(each) for each in values]
    return np.fromiter(map(function, *columns), dtype=object).reshape(shapes[0])


def entries(value: Any) -> list[Number]:
    return list(value.flat) if type(value) is Array else [value]


def stacked(parts: Sequence[Any]) -> Array:
    if len({_shape(part) for part in parts}) > 1:
        raise Unreadable("the entries of a vector or a matrix must be of one kind")
    flat = np.fromiter((entry for part in parts for entry in entries(part)), dtype=object)
    return flat.reshape(len(parts), *_shape(parts[0]))


def _shape(value: Any) -> tuple[int, ...]:
    return value.shape if type(value) is Array else ()


def _described(value: Any) -> str:
    match _shape(value):
        case ():
            return "a number"
        case (length,):
            return f"a vector of length {length}"
        case shape:
            return f"a {' × '.join(map(str, shape))} matrix"


def mismatch(what: str, *values: Any, advice: str = AS_VECTOR) -> Unreadable:
    return Unreadable(f"cannot {what} {' and '.join(map(_described, values))}\n{advice}")


def apply(operation: str, a: Any, b: Any = None) -> Any:
    """As `arithmetic.apply`, on numbers, vectors and matrices."""
    if operation in _OWN:
        return _OWN[operation](a) if b is None else _OWN[operation](a, b)
    if type(a) is not Array and type(b) is not Array:
        return arithmetic.apply(operation, a, b)
    if operation in {"+", "-"}:
        if _shape(a) != _shape(b) and not (_is_zero(a) or _is_zero(b)):
            raise mismatch("add" if operation == "+" else "subtract", a, b)
    elif operation == "*" and type(a) is type(b) is Array:
        return _product(a, b)
    elif operation == "^" and _is_square(a) and type(b) is not Array:
        return _power(a, b)
    elif operation != "*" and (operation != "/" or type(b) is Array):
        raise _inapplicable(operation, [a] if b is None else [a, b])
    return each_entry(partial(arithmetic.apply, operation), a, b)


def extreme(operation: str, values: Sequence[Any]) -> Number:
    if Array in map(type, values):
        raise _inapplicable(operation, values)
    return reduce(partial(arithmetic.apply, operation), values)


def _inapplicable(operation: str, values: Sequence[Any]) -> Unreadable:
    advice = r"Use its norm, as in \lVert w \rVert, or one entry, as in w_i."
    return mismatch(f"apply `{operation}` to", *values, advice=advice)


def are_equal(a: Any, b: Any) -> bool:
    if _shape(a) != _shape(b) and not (_is_zero(a) or _is_zero(b)):
        raise mismatch("compare", a, b)
    return not any(entries(each_entry(arithmetic.compare, a, b)))


def entry(name: str, items: Any, index: Number) -> Any:
    """Counting from 1, as mathematics does."""
    position = arithmetic.whole(index)
    if position is None or not 1 <= position <= len(items):
        raise Undefined(
            f"{name} has the entries 1 to {len(items)}, and not {arithmetic.shown(index)}\n"
            "To count from 0, bind a function of the subscript."
        )
    return items[position - 1]


def _is_zero(value: Any) -> bool:
    """A printed 0 is also the zero vector."""
    return type(value) is fmpq and value == 0


def _is_square(value: Any) -> bool:
    return len(shape := _shape(value)) == 2 and shape[0] == shape[1]


def _total(numbers: Iterable[Number]) -> Number:
    return reduce(partial(arithmetic.apply, "+"), numbers, ZERO)


def _dot(a: Any, b: Any) -> Any:
    if not (type(a) is type(b) is Array and a.ndim == b.ndim == 1):
        return apply("*", a, b)
    if len(a) != len(b):
        raise mismatch("take the inner product of", a, b)
    return _total(map(partial(arithmetic.apply, "*"), a, b))


def _inner(a: Any, b: Any) -> Number:
    if _shape(a) != _shape(b):
        raise mismatch("take the inner product of", a, b)
    return _dot(stacked(entries(a)), stacked(entries(b)))


def _columns(value: Array) -> Array:
    return value.reshape(-1, 1) if value.ndim == 1 else value


def reduced(matrix: Array) -> Any:
    """One column is a vector, and one entry a number."""
    if matrix.size == 1:
        return matrix.flat[0]
    return matrix[:, 0] if matrix.shape[1] == 1 else matrix


def _product(a: Array, b: Array) -> Any:
    left, right = _columns(a), _columns(b)
    if left.ndim != 2 or right.ndim != 2 or left.shape[1] != right.shape[0]:
        advice = rf"For an inner product, print u \cdot v or u^\top v. {AS_VECTOR}"
        raise mismatch("multiply", a, b, advice=advice)
    return reduced(stacked([stacked([_dot(row, column) for column in right.T]) for row in left]))


def _transpose(value: Any) -> Any:
    return reduced(_columns(value).T) if type(value) is Array else value


def _square(what: str, value: Any) -> Array:
    if not _is_square(value):
        raise mismatch(f"take the {what} of", value, advice="It needs a square matrix.")
    return np.asarray(value)


def _identity(size: int) -> Array:
    return taken("I", np.eye(size, dtype=int))


def _eliminated(matrix: Array) -> tuple[Number, Array | None]:
    """The determinant, and the inverse if there is one. No library does it for these numbers."""
    size = len(matrix)
    rows, determinant = list(np.hstack([matrix, _identity(size)])), ONE
    for column in range(size):
        usable = [n for n in range(column, size) if arithmetic.compare(rows[n][column], ZERO)]
        if not usable:
            return ZERO, None
        if usable[0] != column:
            rows[column], rows[usable[0]] = rows[usable[0]], rows[column]
            determinant = apply("-", ZERO, determinant)
        determinant = apply("*", determinant, rows[column][column])
        pivot = apply("/", rows[column], rows[column][column])
        rows = [apply("-", row, apply("*", row[column], pivot)) for row in rows]
        rows[column] = pivot
    return determinant, stacked(rows)[:, size:]


def _power(matrix: Array, exponent: Number) -> Any:
    times = arithmetic.whole(exponent)
    if times is None or abs(times) > 1000:
        raise Unreadable("a matrix has only whole powers, up to 1,000\nBind the whole term.")
    factor = _eliminated(matrix)[1] if times < 0 else matrix
    if factor is None:
        raise Undefined("the matrix has no inverse")
    return reduce(_product, [factor] * abs(times), _identity(len(matrix)))


def _refuse_matrix(value: Any) -> None:
    if len(_shape(value)) > 1:
        raise Ambiguous(
            "a matrix has several norms\n"
            r"Print \lVert A \rVert_F, or bind the whole term. "
            "To try several vectors, loop over them."
        )


def squared_norm(value: Any) -> Number:
    _refuse_matrix(value)
    return _total(arithmetic.apply("*", each, each) for each in entries(value))


def _norm(value: Any, order: Number | None = None) -> Number:
    if order is None or order == 2:
        return arithmetic.apply("^", squared_norm(value), HALF)
    _refuse_matrix(value)
    sizes = [arithmetic.apply("abs", each) for each in entries(value)]
    if type(order) is float:
        return extreme("max", sizes)
    if order == 0:
        return fmpq(sum(arithmetic.compare(size, ZERO) for size in sizes))
    total = _total(arithmetic.apply("^", size, order) for size in sizes)
    return arithmetic.apply("^", total, arithmetic.apply("/", ONE, order))


_OWN: dict[str, Any] = {
    "dot": _dot,
    "inner": _inner,
    "norm": _norm,
    "frobenius": lambda value: _norm(stacked(entries(value))),
    "transpose": _transpose,
    "det": lambda value: _eliminated(_square("determinant", value))[0],
    "trace": lambda value: _total(_square("trace", value).diagonal()),
}
