"""The examples in the guide are only shown there, so they are built here."""

import re

import pytest
import yaml
from markdown import Markdown

from pacnotes.engine.misprints import ARGUMENTS, plant
from pacnotes.engine.run import process
from tests.engine.reading import page_of


@pytest.fixture(scope="module")
def examples(root):
    guide = (root / "docs" / "guide" / "writing.md").read_text(encoding="utf-8")
    fences = re.findall(r"^(`{3,})markdown\n(.*?)^\1$", guide, re.MULTILINE | re.DOTALL)
    return [text for _, text in fences]


def test_the_examples_build(root, site, examples):
    course = site(
        {
            "lectures/coins.md": "\n".join(examples),
            "sources.md": "<!-- bibliography: sources.bib -->",
            "sources.bib": (root / "docs" / "reference" / "bibliography.bib").read_bytes(),
        }
    )
    article = course.build().article("lectures/coins")
    assert " ".join(article.select_one("article > p").text.split()) == (
        "A coin shows 4 heads in a row with probability 2−4=0.0625, by Theorem 1.1."
    )
    assert "one of the 16 outcomes" in article.select_one("#check-all-heads").text
    assert "not checked" in article.select_one("#hard-to-learn").text
    assert article.select_one("#growth svg")
    assert article.select_one("#next-toss .right summary").text == "Either is as likely."


def test_the_example_of_a_check_passes_and_catches_each_misprint_in_its_statement(root, site):
    guide = (root / "docs" / "guide" / "checks.md").read_text(encoding="utf-8")
    course = site({"index.md": re.findall(r"`{5}markdown\n(.*?)`{5}", guide, re.DOTALL)[0]})
    assert "as printed" in course.build().article().text
    assert course.run("pacnotes", "misprints").returncode == 0


@pytest.fixture(scope="module")
def descent(root):
    guide = (root / "docs" / "guide" / "checks.md").read_text(encoding="utf-8")
    return re.findall(r"`{5}markdown\n(.*?)`{5}", guide, re.DOTALL)[1]


def test_each_step_of_gradient_descent_is_tested_and_each_misprint_in_its_proof_caught(
    convert, descent, tmp_path
):
    assert convert(descent, rigorous=True).select_one(".status").text.endswith(", as printed")
    planted = plant(page_of(descent, tmp_path), Markdown(extensions=["pacnotes"]), process.run)
    in_proof = [each for each in planted if each.place == ARGUMENTS]
    assert len(in_proof) > 30
    assert [str(each) for each in in_proof if not each.caught] == []


def test_the_example_page_fails_once_its_claim_is_false(refusal, examples):
    wrong = examples[0].replace("$2^{-n} ", "$3^{-n} ")
    assert "false claim" in refusal(wrong)


@pytest.fixture
def own_project(root, site):
    """A project made by the steps in its guide, with nothing else of this one."""
    guide = (root / "docs" / "guide" / "own-project.md").read_text(encoding="utf-8")
    project = site({})
    project.config_file.write_text(re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL)[0])
    return project


def test_an_own_project_has_values_references_and_checks(own_project, examples):
    own_project.write("index.md", examples[0] + "\n" + examples[-1])
    assert own_project.run("mkdocs", "build").returncode == 0
    assert "0.0625, by Theorem\xa01." in " ".join(own_project.article().p.text.split("\n"))
    assert own_project.article().select_one("#growth svg")
    assert '"assets/pacnotes/course.css"' in own_project.read("index.html")

    own_project.write("index.md", examples[0].replace("$2^{-n} ", "$3^{-n} "))
    failed = own_project.run("mkdocs", "build")
    assert failed.returncode != 0
    assert "false claim" in failed.stdout


def test_an_own_project_may_allow_other_hosts_but_not_dead_links(own_project, failure):
    own_project.write("index.md", "![A logo](https://example.org/logo.png)")
    assert "third party" in failure(own_project)
    settings = own_project.config_file.read_text()
    allowed = "markdown-exec, pacnotes: { allow_third_party: true }"
    own_project.config_file.write_text(settings.replace("markdown-exec, pacnotes", allowed))
    assert own_project.build().article().img
    own_project.write("index.md", '<a href="lost/">Lost</a>')
    assert "leads nowhere" in failure(own_project)


def test_the_options_in_the_guide_work_and_a_wrong_one_is_named(root, own_project, failure):
    guide = (root / "docs" / "guide" / "own-project.md").read_text(encoding="utf-8")
    plain, options = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL))
    own_project.config_file.write_text(yaml.safe_dump(plain | options))
    own_project.write("lectures/a.md", "# A\n\n$\\err(h) \\in \\R$")
    assert own_project.build().article("lectures/a").h1.text == "1. A"
    own_project.write("index.md", "Take 906 days.")
    assert "906 is typed" in failure(own_project)
    own_project.config_file.write_text(yaml.safe_dump(plain | options).replace("rigorous", "rigor"))
    assert "no option 'rigor'" in own_project.run("mkdocs", "build").stdout
