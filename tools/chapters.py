"""Execute chapters and store them ready to commit.

    python tools/chapters.py [NOTEBOOK...]              re-run these (by default all)
    python tools/chapters.py --draft DRAFT.md NOTEBOOK  make NOTEBOOK from Markdown with ```python cells
    python tools/chapters.py --links                    only renew the previous/next links and the index

`jupytext --to md --output DRAFT.md NOTEBOOK` makes a draft from a chapter. Its <abbr> tags are written afresh from the
glossary each time, and so are its bookmark and its links.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from rulesbook import catalog
from rulesbook.book.chapters import BOOK, FOOT, Chapter
from rulesbook.book.glossary import explained, unexplained
from rulesbook.core.keeping import FOLDER
from rulesbook.learn.contents import contents
from rulesbook.owner.chosen import SHIPPED_ONLY

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MOST_LINES_SHOWN = 8
LINKS = "<!-- links -->"
CONTENTS = 'rb.contents("{}")'
INDEX, DEMOS = BOOK / "index.ipynb", BOOK / "demos.ipynb"


def links(path: Path) -> str:
    shelf = sorted(path.parent.glob("*.ipynb"))
    place = shelf.index(path)
    before = [f"‹ [{Chapter(p).title}]({p.name})" for p in shelf[max(place - 1, 0) : place]]
    after = [f"[{Chapter(p).title}]({p.name}) ›" for p in shelf[place + 1 : place + 2]]
    return f"{LINKS}\n\n---\n" + " · ".join([*before, "[Contents](../index.ipynb)", *after])


def store(notebook: NotebookNode, path: Path) -> None:
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        # Most readers are not programmers, and an exercise's code holds its answer.
        is_aside = number == 1 or re.search(
            r"SavedWork\(|exercise\(|@story\(|Puzzles\(|Bookmark\(|rb.contents\(", cell.source
        )
        is_aside = is_aside or cell.source.count("\n") >= MOST_LINES_SHOWN
        folded = cell.cell_type == "code" and is_aside
        cell.metadata = {"jupyter": {"source_hidden": True}} if folded else {}
        if cell.cell_type == "markdown" and path.parent != BOOK:
            cell.source = explained(path.parent.name, unexplained(cell.source))
        for output in cell.get("outputs", []):
            # With no kernel a stored widget view shows an error in place of the static picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook.nbformat_minor = 5
    nbformat.write(notebook, path)


def link(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    if path.parent != BOOK:
        bookmark = f'{FOOT}\n\nBookmark("{Chapter(path).key}")'
        foot = next((it for it in notebook.cells if it.source == bookmark), nbformat.v4.new_code_cell(bookmark))
        notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith((LINKS, FOOT))]
        notebook.cells += [foot, nbformat.v4.new_markdown_cell(links(path))]
    store(notebook, path)


def renew_index() -> None:
    """A new game gets a section after the one before, and a line on the page of demos."""
    notebook = nbformat.read(INDEX, as_version=4)
    cells, size, place = notebook.cells, len(notebook.cells), 0
    for game in catalog.games():
        found = [i for i, cell in enumerate(cells) if cell.source == CONTENTS.format(game)]
        if found:
            place = found[0]
        else:
            cells.insert(place + 1, nbformat.v4.new_markdown_cell(f"## {catalog.title(game).full_name}"))
            place += 2
            cells.insert(place, nbformat.v4.new_code_cell(CONTENTS.format(game)))
        shown = {"text/html": contents(game)._repr_html_(), "text/plain": repr(contents(game))}
        count = cells[place].execution_count
        cells[place].outputs = [nbformat.v4.new_output("execute_result", shown, execution_count=count)]
    store(notebook, INDEX)
    if len(cells) > size:
        execute(INDEX)
        execute(DEMOS)


def execute(path: Path) -> None:
    for job in (["format", "--quiet"], ["check", "--quiet", "--fix", "--exit-zero"], ["format", "--quiet"]):
        subprocess.run([sys.executable, "-m", "ruff", *job, path], check=True)
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, store_widget_state=False, coalesce_streams=True).execute(cwd=path.parent)
    store(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("notebooks", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--draft", type=Path)
    parser.add_argument("--links", action="store_true")
    arguments = parser.parse_args()
    nobody = TemporaryDirectory()  # the author's own progress and saved work stay out of the book
    os.environ.update(SHIPPED_ONLY | {FOLDER: nobody.name})
    if arguments.draft:
        (target,) = arguments.notebooks
        target.parent.mkdir(exist_ok=True)
        store(jupytext.read(arguments.draft), target)
    for path in arguments.notebooks or [*BOOK.glob("[!.]*/*.ipynb"), *BOOK.glob("*.ipynb")]:
        link(path)
        if not arguments.links:
            execute(path)
    renew_index()


if __name__ == "__main__":
    main()
