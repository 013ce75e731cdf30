"""Fails for a link to a missing file or heading, and for a page that no other links to.

Usage: check_links.py PROJECT_FOLDER
"""

import re
import sys
from pathlib import Path

from pages import prose_of

CODE = re.compile(r"`[^`]*`")
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)


def anchors_of(page: Path) -> set[str]:
    """The names that GitHub gives to the headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in HEADING.findall(prose_of(page))}


def faults(root: Path) -> list[str]:
    pages = [*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("examples/*.md")]
    unlinked = set(root.glob("docs/*.md"))
    found = []
    for page in pages:
        for file, anchor in LINK.findall(CODE.sub("", prose_of(page))):
            target = (page.parent / file).resolve() if file else page
            if target != page:
                unlinked.discard(target)
            if not target.exists():
                found.append(f"{page}: there is no file {file}")
            elif anchor and anchor not in anchors_of(target):
                found.append(f"{page}: {target.name} has no heading #{anchor}")
    return found + [f"{page}: no other page links to it" for page in unlinked]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or None)
