"""The ways in which a formula has no value."""


class Unreadable(ValueError):
    """The TeX is beyond the reader."""


class Ambiguous(Unreadable):
    """Two careful readers could take the TeX differently, or only a convention gives it a value."""


class Unbound(Unreadable):
    """A symbol or a term has not been given a value."""


class Misbound(Unreadable):
    """A function that the check gave has raised an error."""


class Undecided(Unreadable):
    """The arithmetic cannot tell whether it is true."""


class Undefined(ValueError):
    """The arithmetic has no result at these values, as with a division by zero."""


# These are failures. Any other `Unreadable` says only that the formula could not be tried.
TRIED = (Misbound, Undecided)
