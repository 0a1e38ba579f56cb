"""A notebook as a student has it, and what a lab's checkers said when it ran."""

import re

import nbformat


def download(site, url):
    [path] = (site / url).glob("*.ipynb")
    return nbformat.read(path, 4)


def unfolded(notebook):
    """The notebook of a student who has copied each solution's code into a cell."""
    cells = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cells.append(cell)
            continue
        shown, _, folded = cell.source.partition("<summary>Solution")
        cells.append(nbformat.v4.new_markdown_cell(shown))
        fences = re.findall(r"(?ms)^(`{3,})python *\n(.*?)\n\1$", folded)
        cells += [nbformat.v4.new_code_cell(code) for _, code in fences]
    notebook.cells = cells
    return notebook


def code(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def halves(notebook):
    """The cells before the heading "Solutions", and the rest."""
    [start] = [n for n, cell in enumerate(notebook.cells) if cell.source.startswith("## Solutions")]
    return notebook.cells[:start], notebook.cells[start:]


def verdicts(cells):
    """The checker that each cell calls, with what the cell showed."""
    return [
        (called[1], "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs))
        for cell in code(cells)
        if (called := re.search(r"\bcheck\.(\w+)\(", cell.source))
    ]


def check_verdicts(notebook):
    """Each task is reported as blank, and each solution as right."""
    tasks, solutions = map(verdicts, halves(notebook))
    assert len(tasks) >= 4, tasks
    assert [name for name, _ in tasks] == [name for name, _ in solutions]
    for name, shown in tasks:
        assert shown.startswith("Not attempted yet."), name
    for name, shown in solutions:
        assert re.search(r"^Right\. ", shown, re.MULTILINE), name
