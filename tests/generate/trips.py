"""Compiles generated headers without a warning, and sends documents through their types."""

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from tool import ToolTest

# Each line of its input is a type's number and a document.
PROGRAM = """
#include <jsonplug/backends.hpp>
#include <iostream>

int main() {
    std::vector<std::shared_ptr<const jsonplug::JsonObjectSerializer>> backends;
    for (const auto& backend : jsonplug::list_backends({})) {
        backends.push_back(jsonplug::load(jsonplug::Config{.backend = backend.name}));
    }
    std::string text;
    for (std::size_t index = 0; std::cin >> index && std::getline(std::cin, text);) {
        for (const auto& json : backends) {
            const auto object = json->try_deserialize(text, types[index]);
            std::cout << (object ? json->serialize(types[index], object->get())
                                 : "refused: " + object.error().message())
                      << '\\t';
        }
        std::cout << '\\n';
    }
}
"""


def number(text: str) -> float | Decimal:
    """A real of up to 17 digits means its nearest double."""
    is_short = len(Decimal(text).as_tuple().digits) <= 17 and float(text) != 0
    return float(text) if is_short else Decimal(text)


def comparable(value: Any, with_nulls: bool = True) -> Any:
    """Keeps true apart from 1, which Python takes for equal."""
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if with_nulls or item is not None}
        return {key: comparable(item, with_nulls) for key, item in kept.items()}
    if isinstance(value, list):
        return [comparable(item, with_nulls) for item in value]
    return ("boolean", value) if isinstance(value, bool) else value


@dataclass
class Trip:
    case: int
    text: str
    # What is to be written back, or nothing if the text is to be refused.
    expected: str | None


class TripTest(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.headers: list[str] = []
        self.notes: list[str] = []
        self.trips: list[Trip] = []

    def add(self, arguments: list[str], valid: list[str], invalid: list[str]) -> None:
        case = len(self.headers)
        result = self.tool("generate", *arguments, "--namespace", f"case_{case}")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.headers.append(result.stdout)
        self.notes.append(result.stderr)
        self.trips += [Trip(case, text, text) for text in valid]
        self.trips += [Trip(case, text, None) for text in invalid]

    def compile(self, compiler: str, *arguments: str) -> None:
        warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
        flags = os.environ["FLAGS"].split("|")
        command = [compiler, "-std=gnu++20", *warnings, *flags, "main.cpp", *arguments]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr[:12000])

    def build(self) -> Path:
        source = "#include <csignal>\n#include <sys/stat.h>\n#define emit\n"
        for index, header in enumerate(self.headers):
            source += f'#include "{self.write(f"case_{index}.hpp", header)}"\n'
        types = ", ".join(f"jsonplug::type_of<case_{i}::Root>()" for i in range(len(self.headers)))
        self.write("main.cpp", f"{source}const jsonplug::Type types[] = {{{types}}};{PROGRAM}")
        core = Path(os.environ["CORE"])
        self.compile(os.environ["CXX"], str(core), f"-Wl,-rpath,{core.parent}", "-o", "main")
        if "OTHER_CXX" in os.environ:
            self.compile(os.environ["OTHER_CXX"], "-fsyntax-only")
        return self.folder / "main"

    def answers(self) -> Iterator[tuple[Trip, str]]:
        """What the backends write back for each trip, once for each different text."""
        questions = "".join(f"{trip.case} {trip.text}\n" for trip in self.trips).encode()
        lines = subprocess.check_output([self.build()], input=questions).splitlines()
        for trip, line in zip(self.trips, lines, strict=True):
            yield from ((trip, written) for written in set(line.decode().split("\t")[:-1]))

    def check(self, trip: Trip, written: str, with_nulls: bool = True) -> None:
        context = f"{trip.text}\n{written}\n{self.notes[trip.case]}{self.headers[trip.case]}"
        self.assertEqual(written.startswith("refused: "), trip.expected is None, context)
        if trip.expected is not None:
            self.assertEqual(
                comparable(json.loads(written, parse_float=number), with_nulls),
                comparable(json.loads(trip.expected, parse_float=number), with_nulls),
                context,
            )
