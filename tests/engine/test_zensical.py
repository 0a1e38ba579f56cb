"""The page logic under Zensical, by the commands on the hosting page."""

import subprocess
import sys

import pytest
import yaml
from mkdocs.utils.yaml import yaml_load

from pacnotes.engine.problems import PageError
from pacnotes.engine.site.zensical import finish
from tests.engine.snippets import block, calling, drawing, result, statement

PAGES = {
    "index.md": "# Home\n\nBy \\ref{sums} in \\ref{lec:a}, $\\varepsilon = \\val{e}$.\n\n"
    + calling("publish(e=0.1)"),
    "lectures/a.md": "# Sums & more\n\n"
    + result("sums", title="Sums")
    + statement("figure | line", drawing() + "Caption."),
    "results.md": "# Results\n\n<!-- index of results -->\n",
}


def run(course, *command):
    return subprocess.run(
        [sys.executable, "-m", *command], cwd=course.root, capture_output=True, text=True
    )


def zensical(course):
    with course.config_file.open("rb") as inheriting:
        settings = yaml_load(inheriting)
    course.config_file.write_text(yaml.safe_dump(settings), encoding="utf-8")
    return run(course, "zensical", "build", "--clean", "--strict")


def content(course, url):
    article = course.article(url)
    for extra in article.select(".paper, .run, .headerlink, .highlight"):
        extra.decompose()
    links = [link["href"].removeprefix("./") for link in article.select("a[href]")]
    return article.text.split(), links


def test_the_pages_say_and_link_what_they_do_under_mkdocs(site):
    course, expected = site(PAGES), site(PAGES).build()
    built = zensical(course)
    assert built.returncode == 0, built.stderr
    assert run(course, "pacnotes.pages.finish", "site").returncode == 0
    assert "Theorem 1.1" in " ".join(content(course, "")[0])
    for url in ["", "lectures/a", "results"]:
        assert content(course, url) == content(expected, url)
    assert course.read("lectures/a/line.svg") == expected.read("lectures/a/line.svg")
    assert '"../../assets/pacnotes/course.css"' in course.read("lectures/a/index.html")
    assert "data-pacnotes" not in course.read("lectures/a/index.html")
    with pytest.raises(PageError, match="already finished"):
        finish(course.output)


def test_a_bad_reference_fails_the_second_command(site):
    course = site({"index.md": "# Home\n\n\\ref{lost}"})
    assert zensical(course).returncode == 0
    assert "docs/index.md:3: " in run(course, "pacnotes.pages.finish", "site").stderr


def test_a_false_claim_fails_the_build(site):
    built = zensical(site({"index.md": block("assert 1 > 2")}))
    assert built.returncode != 0
    assert "docs/index.md:2: false claim" in built.stdout + built.stderr


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (None, "holds no built page"),
        ('<a href="lost/">', "leads nowhere"),
    ],
)
def test_finishing_refuses_a_broken_site(tmp_path, html, cause):
    if html:
        (tmp_path / "index.html").write_text(html)
    with pytest.raises(PageError, match=cause):
        finish(tmp_path)
