"""Some of a page's exercises, run and filled in again with other numbers."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from pacnotes.engine.document import coverage, inlines, modules, results, slicing, varying
from pacnotes.engine.document.completing import located
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.nodes import (
    Block,
    Check,
    Element,
    Formula,
    Nodes,
    NoteMark,
    Question,
    Value,
    find,
    notes_of,
    text_of,
    walk,
)
from pacnotes.engine.document.page import Document, Page
from pacnotes.engine.document.varying import Input
from pacnotes.engine.run.record import Job, Record, Result
from pacnotes.formatting import value_name

Numbers = dict[Input, Any]


class Extract:
    """The `nodes` of a finished document. `draft` reads a page, and `run` gives a job's record."""

    def __init__(
        self,
        document: Document,
        nodes: Nodes,
        draft: Callable[[Page], Draft],
        run: Callable[[Job], Record],
    ) -> None:
        self.document, self._nodes, self._read, self._run = document, nodes, draft, run
        self._parts = [*nodes, *notes_of(nodes)]
        self._blocks = find(self._parts, Block)
        self.inputs = [each for block in self._blocks for each in varying.inputs_of(block)]

    def job(self, numbers: Numbers) -> Job:
        blocks = list(self._job.blocks)
        for each in self.inputs:
            index = self._places[each.start]
            lines = blocks[index].text.split("\n")
            lines[each.index] = f"{each.names} = {numbers[each]!r}"
            blocks[index] = replace(blocks[index], text="\n".join(lines))
        return replace(self._job, blocks=tuple(blocks))

    def copy(self) -> Document:
        """A document of its own, which its user may change. Checks run, but are left out."""
        page = self.document.page
        # The page has accounted for its formulas, some of them by others that are not here.
        page = replace(page, settings=replace(page.settings, rigorous=False))
        copy = Document(page, self.document.title, values=self.document.values)
        copy.children = deepcopy(self._nodes)
        for node in walk([copy]):
            node.children = [each for each in node.children if not isinstance(each, Check)]
        copy.notes = notes_of(copy.children)
        return copy

    def variant(self, numbers: Numbers) -> Document:
        """A copy with these numbers. Its `problems` tell of any check that they fail."""
        document = self.copy()
        if not self.inputs:
            return document
        job, draft = self.job(numbers), self._draft
        record = self._run(job)
        document.values, draft.document, draft.scanner.mistakes = record.values, document, []
        document.problems += (located(each, draft) for each in record.faults)
        if document.problems:
            return document
        for block in [each for each in document.all(Block) if self._update(each, job, record)]:
            block.children = []
            results.take_code(block, draft)
            results.fill(block, draft)
            # Markdown reads a footnote only once, so all would have the first student's.
            if find([block], NoteMark):
                message = "this block's output varies, so it cannot mark a footnote"
                document.refuse(block.line, f"{message}\nPut the mark in the text.")
        for line, message in draft.scanner.mistakes:
            document.refuse(line, message)
        document.changed()
        _fill_again(document, record)
        _refuse_equal_choices(document)
        return document

    def _update(self, block: Block, job: Job, record: Record) -> bool:
        """Give it its code and its result. Returns whether it now shows something else."""
        before = block.fence.code, block.result.outputs
        block.fence = replace(block.fence, code=job.blocks[self._places[block.fence.start]].text)
        block.result = self._result(block, record)
        return before != (block.fence.code, block.result.outputs)

    @cached_property
    def _draft(self) -> Draft:
        return self._read(self.document.page)

    @cached_property
    def _places(self) -> dict[int, int]:
        """Each block's place in the job, by the start of its fence."""
        return {each.fence.start: index for index, each in enumerate(self._draft.blocks)}

    def _result(self, block: Block, record: Record) -> Result:
        return record.blocks[self._places[block.fence.start]]

    @cached_property
    def _job(self) -> Job:
        """Only what the nodes need, unless that gives them something else than the page does."""
        whole = self._draft.job
        own = {0, *(self._places[each.fence.start] for each in self._blocks)}
        shown = {value_name(it.typed) for it in find(self._parts, Value) if it.kind == "val"} - {""}
        page = self.document.page
        is_own = partial(modules.is_own, page=page.path, project=page.project)
        codes, scopes = [it.text for it in whole.blocks], [it.scope for it in whole.blocks]
        texts = slicing.needed(codes, scopes, own, shown, is_own)
        steps = {each.position for each in find(self._parts, Formula)}
        lean = replace(
            whole,
            blocks=tuple(replace(it, text=texts[n]) for n, it in enumerate(whole.blocks)),
            formulas=tuple(
                each if position in steps else replace(each, is_step=False)
                for position, each in enumerate(whole.formulas)
            ),
        )
        return lean if lean == whole or self._is_as_on_page(self._run(lean), shown) else whole

    def _is_as_on_page(self, record: Record, shown: set[str]) -> bool:
        return (
            not record.faults
            and shown <= record.values.keys()
            and all(self.document.values.get(name) == it for name, it in record.values.items())
            and all(self._result(it, record).outputs == it.result.outputs for it in self._blocks)
        )


def _fill_again(document: Document, record: Record) -> None:
    formulas = document.all(Formula)
    for formula in (each for each in formulas if each.fate == "tested"):
        formula.fate = ""
    coverage.account(document, record)
    for formula in formulas:
        # An equation keeps the number that it has on the page.
        formula.tex, formula.children = formula.tagged or formula.tex, []
    document.changed()
    inlines.fill(document)
    document.changed()


def _refuse_equal_choices(document: Document) -> None:
    """Some numbers may make a wrong choice the same as the right one."""
    for question in document.all(Question):
        [right] = (each for each in question.choices if each.is_right)
        for choice in (each for each in question.choices if each is not right):
            if _look(choice.text) == _look(right.text):
                message = f"{question} has the same choice as {choice.letter} and {right.letter}"
                document.refuse(question.line, message)


def _look(nodes: Nodes) -> list[str]:
    drawn = (each.mathml for each in find(nodes, Formula))
    return [text_of(nodes), *drawn, *(each.opening for each in find(nodes, Element))]
