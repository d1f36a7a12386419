"""Write the Binder badges and links into README.md.

python tools/launch_links.py https://github.com/OWNER/REPOSITORY [--ref REF]
"""

import argparse
import re
from pathlib import Path

from rulesbook import catalog
from rulesbook.book.chapters import chapters
from rulesbook.book.site_links import HOME, Ways, binder_links
from rulesbook.core.errors import RulesbookError

README = Path(__file__).parent.parent / "README.md"
BEGIN, END = "<!-- launch links -->", "<!-- end of launch links -->"
BADGE = "https://mybinder.org/badge_logo.svg"


def launch_links(repository: str, ref: str) -> str:
    ways = Ways(binder=(binder := binder_links(repository, ref)))
    lessons = (f"[{catalog.title(it).full_name}]({ways.on_binder(chapters(it)[0].address)})" for it in catalog.games())
    return (
        f"- [![Play on Binder]({BADGE})]({ways.on_binder(HOME)}) Play, with nothing to install.\n"
        f"- [![JupyterLab on Binder]({BADGE})]({binder('lab/tree/notebooks/index.ipynb')}) The book in JupyterLab.\n"
        f"- Learn to play {', '.join(lessons)}."
    )


def filled(readme: str, links: str) -> str:
    """They replace the last ones, or else go under the title."""
    block = f"{BEGIN}\n{links}\n{END}"
    if BEGIN in readme and END in readme:
        return re.sub(f"{BEGIN}.*?{END}", lambda _: block, readme, flags=re.DOTALL)
    title, _, rest = readme.partition("\n")
    return f"{title}\n\n{block}\n{rest}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", help="its public https address")
    parser.add_argument("--ref", default="HEAD", help="the branch, tag or commit for Binder to run")
    parser.add_argument("--readme", type=Path, default=README, help="another file to write them into")
    arguments = parser.parse_args()
    try:
        links = launch_links(arguments.repository, arguments.ref)
    except RulesbookError as error:
        parser.error(str(error))
    arguments.readme.write_text(filled(arguments.readme.read_text(encoding="utf-8"), links), encoding="utf-8")
    print(f"Wrote the launch links into {arguments.readme}")


if __name__ == "__main__":
    main()
