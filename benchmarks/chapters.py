"""Each chapter's running time and peak memory in a fresh kernel: python -m benchmarks.chapters

The time runs from the kernel's start to its last cell, imports included. Memory is the kernel's peak resident size.
"""

import time

import nbformat
from nbclient import NotebookClient

from rulesbook.book.chapters import BOOK

PEAK = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"


def main() -> None:
    rows = []
    for path in sorted(BOOK.rglob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        start = time.perf_counter()
        NotebookClient(notebook, store_widget_state=False).execute(cwd=path.parent)
        rows.append((time.perf_counter() - start, int(notebook.cells[-1].outputs[0].text) / 1024))
        print(f"{rows[-1][0]:5.1f} s {rows[-1][1]:5.0f} MB  {path.relative_to(BOOK)}")
    seconds, megabytes = map(max, zip(*rows, strict=True))
    print(f"{len(rows)} chapters: at most {seconds:.1f} s and {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
