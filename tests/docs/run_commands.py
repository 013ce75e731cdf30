"""Follows a Markdown page as a reader would, in an empty folder.

Usage: run_commands.py PAGE.md

A block with `file=NAME` after its language is saved under that name. In a `console` block, each
line that starts with `$ ` is run, and must print the lines below it, where `...` is any text.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import blocks_of

COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def run(command: str, shown: str, folder: Path) -> None:
    result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, check=False,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, encoding="utf-8")
    if not re.fullmatch(".*".join(map(re.escape, shown.split("..."))), result.stdout, re.DOTALL):
        sys.exit(f"$ {command}\nprints\n{result.stdout}but the page shows\n{shown}")
    # Only a command whose whole output is shown may be meant to fail.
    if result.returncode != 0 and (not shown or "..." in shown):
        sys.exit(f"$ {command}\nfails with status {result.returncode}\n{result.stdout}")


def follow(page: Path, folder: Path) -> None:
    commands = 0
    for block in blocks_of(page):
        if block.file:
            (folder / block.file).write_text(block.text, encoding="utf-8")
        elif block.language == "console":
            for command, shown in COMMAND.findall(block.text):
                run(command, shown, folder)
                commands += 1
    if commands == 0:
        sys.exit(f"{page} has no command")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        follow(Path(sys.argv[1]), Path(scratch))
