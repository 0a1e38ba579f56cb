"""The ways in which a formula has no value."""


class Unreadable(ValueError):
    """The TeX is beyond the reader."""


class Ambiguous(Unreadable):
    """Two careful readers could take the TeX differently, or only a convention gives it a value."""


class Unbound(Unreadable):
    """A symbol or a term has not been given a value."""


class Undecided(Unreadable):
    """The arithmetic cannot tell whether it is true."""


class Undefined(ValueError):
    """The arithmetic has no result at these values, as with a division by zero."""
