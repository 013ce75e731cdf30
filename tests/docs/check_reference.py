"""Fails for a public name, a config key or a tool's option that the reference does not have.

Usage: check_reference.py PROJECT_FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pages import prose_of

HEADERS = ["core/include/jsonplug/*.hpp", "core/bridges/jsonplug/*.hpp",
           "core/search/include/jsonplug/search/*.hpp"]
TOOLS = ["core/cli/main.cpp", "core/cli/arguments.hpp", "sdk/cli/main.cpp", "bench/cli/main.cpp"]

# Names that only the library itself, or a range-based loop, has a use for.
INTERNAL = {"BasicFieldRule", "FieldRule", "jsonplug_global_rules", "node", "difference_type",
            "value_type", "departures_of", "predicate", "term", "change", "executor_type"}

NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|^#[^\n]*|"(?:\\.|[^"\\\n])*"|\[\[\w+\]\]|JSONPLUG_API',
                      re.MULTILINE | re.DOTALL)
INNERMOST_BRACKETS = re.compile(r"<[^<>;{}]*>|\([^()]*\)")
FLAG = re.compile(r'"(--[a-z-]+)"')
CONFIG_KEY = re.compile(r'\{"[\w.]*", "(\w+)"\}')
SCOPE = re.compile(r"\b(namespace|enum class|class|struct)\s+([\w:]+)")
DECLARED = re.compile(r"[^@=]*?(?<![\w:])([A-Za-z]\w*)\s*(?:@|=|$)")


def name_in(declaration: str) -> str | None:
    """The name that comes before the first parameter list or initialiser."""
    found = DECLARED.match(re.sub(r"\b(requires|explicit|decltype)\s*@", "", declaration.strip()))
    return found[1] if found and "operator" not in declaration else None


def public_names(header: Path) -> Iterator[str | None]:
    code = NOT_CODE.sub("", header.read_text(encoding="utf-8"))
    # Template arguments go, and a parameter list becomes "@".
    replaced = 1
    while replaced:
        code, replaced = INNERMOST_BRACKETS.subn(lambda inner: "@" * (inner[0][0] == "("), code)

    # For each open brace: whether what is declared inside it is public now, and whether it can be.
    is_public, can_be = [True], [True]
    for text, end in re.findall(r"(.*?)([;{}]|\b(?:public|protected|private):)", code, re.DOTALL):
        scope = SCOPE.search(text) if end in "{;" else None
        if is_public[-1] and not scope:
            yield from map(name_in, text.split(",") if end == "}" else [text.partition(" : ")[0]])
        if end == "{":
            opens = is_public[-1] and scope is not None and not re.search("detail|std::", scope[2])
            if opens and scope[1] != "namespace":
                yield scope[2].rpartition("::")[2]
            can_be.append(opens)
            is_public.append(opens and scope[1] != "class")
        elif end == "}":
            del is_public[-1], can_be[-1]
        elif end != ";":
            is_public[-1] = can_be[-1] and end != "private:"


def wanted(root: Path) -> Iterator[tuple[Path, str]]:
    for header in (header for pattern in HEADERS for header in root.glob(pattern)):
        yield from ((header, name) for name in set(public_names(header)) - INTERNAL if name)
    for tool in (root / name for name in TOOLS):
        yield from ((tool, flag) for flag in FLAG.findall(tool.read_text("utf-8")))
    config = root / "core/src/loading/config.cpp"
    yield from ((config, key) for key in CONFIG_KEY.findall(config.read_text("utf-8")))


def faults(root: Path) -> list[str]:
    spans = re.findall(r"`([^`]*)`", prose_of(root / "docs/reference.md"))
    documented = set(re.findall(r"--[a-z-]+|\w+", " ".join(spans)))
    names = sorted(set(wanted(root)))
    # One of each kind, so that a change in the sources' form cannot blind this test.
    unseen = {"omit_empty", "camel_case", "too_deep", "sort_keys", "read_file", "--to", "version"}
    unseen -= {name for _, name in names}
    return [f"{file.relative_to(root)}: add `{name}` to docs/reference.md"
            for file, name in names if name not in documented] + [
            f"this test no longer finds {name} in the sources" for name in unseen]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
