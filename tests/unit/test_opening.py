import pytest

from pacnotes.pages.opening import fetch
from tests.browser.visiting import serving

NOTEBOOK = '{"cells": []}'


@pytest.fixture
def address(tmp_path):
    (site := tmp_path / "host" / "course").mkdir(parents=True)
    (site / "a lab.ipynb").write_text(NOTEBOOK)
    (site / "login.ipynb").write_text("<html>Please sign in</html>")
    with serving(site) as (address, _):
        yield address


def test_a_notebook_is_saved_under_its_own_name(address, tmp_path):
    assert fetch(f"{address}a%20lab.ipynb", tmp_path) == tmp_path / "a lab.ipynb"
    assert (tmp_path / "a lab.ipynb").read_text() == NOTEBOOK


def test_the_students_work_is_never_replaced(address, tmp_path, capsys):
    (tmp_path / "a lab.ipynb").write_text("mine")
    assert fetch(f"{address}a%20lab.ipynb", tmp_path).read_text() == "mine"
    assert "For a fresh copy, rename it" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"),
    [("login.ipynb", "not a notebook"), ("gone.ipynb", "404"), ("", "end with .ipynb")],
)
def test_anything_else_is_refused_and_leaves_no_file(address, tmp_path, name, cause):
    with pytest.raises((OSError, ValueError), match=cause):
        fetch(address + name, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["host"]
