"""Turns the C++ blocks of a Markdown page into one program.

Usage: extract_examples.py PAGE.md OUT.cpp

A block is declarations, then statements: those start at its first line that begins like one.
The statements see `json`, the loaded serializer. A page with its own main() is copied as it is.
"""

import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FIRST_STATEMENT = re.compile(r"^(auto |assert\(|json->|jsonplug::\w+[ <(]|std::\w+ )", re.MULTILINE)
PRELUDE = """#undef NDEBUG
#include <jsonplug/jsonplug.hpp>
#include <cassert>
#include <iostream>
#include <map>
#include <sstream>
const auto json = jsonplug::load();
"""


def program(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    blocks = list(BLOCK.finditer(text))
    if not blocks:
        sys.exit(f"{page} has no C++ example")
    if any("int main(" in block[1] for block in blocks):
        return "".join(block[1] for block in blocks)
    source = PRELUDE
    for number, block in enumerate(blocks):
        statement = FIRST_STATEMENT.search(block[1])
        split = statement.start() if statement else len(block[1])
        line = text.count("\n", 0, block.start(1)) + 1
        source += f'#line {line} "{page}"\n{block[1][:split]}'
        source += f"void example_{number}() {{ {block[1][split:]}}}\n"
    calls = "".join(f"example_{number}(); " for number in range(len(blocks)))
    return f"{source}int main() {{ {calls}}}\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(program(Path(sys.argv[1])), encoding="utf-8")
