import pytest


def assert_refused(call, name, rule, value):
    """A refusal starts with the argument's name, gives its rule, and ends with what came in."""
    with pytest.raises(ValueError, match="must") as refusal:
        call()
    named, _, rest = str(refusal.value).partition(" must ")
    wanted, _, found = rest.rpartition(", not ")
    assert (named, found) == (name, value)
    assert rule in wanted
