"""Turns the C++ blocks of a Markdown page into one program.

Usage: extract_examples.py PAGE.md OUT.cpp

A block is declarations, then statements: those start at its first line that begins like one. Or it
has its own main(). It must print the `output` block that follows it, or else nothing.
"""

import re
import sys
from pathlib import Path

from pages import Block, blocks_of

FIRST_STATEMENT = re.compile(r"^(auto |assert\(|json->|jsonplug::\w+[ <(]|std::\w+ )", re.MULTILINE)


def as_function(block: Block, name: str) -> str:
    if "int main()" in block.text:
        return block.text.replace("int main()", f"void {name}()")
    statement = FIRST_STATEMENT.search(block.text)
    split = statement.start() if statement else len(block.text)
    return f"{block.text[:split]}void {name}() {{ {block.text[split:]}}}\n"


def program(page: Path) -> str:
    blocks = blocks_of(page)
    source, calls = f'#include "{Path(__file__).with_name("prelude.hpp").as_posix()}"\n', ""
    for block, following in zip(blocks, [*blocks[1:], None]):
        if block.language in ("cpp", "c++"):
            name = f"example_at_line_{block.line}"
            output = following.text if following and following.language == "output" else ""
            source += f'#line {block.line} "{page.as_posix()}"\n{as_function(block, name)}'
            calls += f'    passed &= prints({name}, {block.line}, R"output({output})output");\n'
    if not calls:
        sys.exit(f"{page} has no C++ example")
    return f"{source}int main() {{\n    bool passed = true;\n{calls}    return !passed;\n}}\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(program(Path(sys.argv[1])), encoding="utf-8")
