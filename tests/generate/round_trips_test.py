"""Compiles generated headers without a warning, and sends documents through their types.

SEEDS=FIRST:END tries other generated documents.
"""

import json
import os
import subprocess
import unittest
from pathlib import Path
from typing import Any

import cases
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


def without_nulls(value: Any) -> Any:
    """Also keeps true apart from 1, which Python takes for equal."""
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    return ("boolean", value) if isinstance(value, bool) else value


class RoundTrips(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.headers: list[str] = []
        # A type's number, a document, and what is to be written back unless it is to be refused.
        self.trips: list[tuple[int, str, str | None]] = []

    def add(self, arguments: list[str], valid: list[str], invalid: list[str]) -> None:
        index = len(self.headers)
        self.headers.append(self.generate(*arguments, "--namespace", f"case_{index}"))
        self.trips += [(index, text, text) for text in valid]
        self.trips += [(index, text, None) for text in invalid]

    def compile(self, compiler: str, *arguments: str) -> None:
        warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
        flags = os.environ["FLAGS"].split("|")
        command = [compiler, "-std=gnu++20", *warnings, *flags, "main.cpp", *arguments]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr[:6000])

    def build(self) -> Path:
        source = "#include <csignal>\n#include <sys/stat.h>\n#define emit\n"
        for index, header in enumerate(self.headers):
            source += f'#include "{self.write(f"case_{index}.hpp", header)}"\n'
        types = ", ".join(f"jsonplug::type_of<case_{i}::Root>()" for i in range(len(self.headers)))
        self.write("main.cpp", f"{source}const jsonplug::Type types[] = {{{types}}};{PROGRAM}")
        core = Path(os.environ["CORE"])
        self.compile(os.environ["CXX"], str(core), f"-Wl,-rpath,{core.parent}", "-o", "main")
        if os.environ["OTHER_CXX"]:
            self.compile(os.environ["OTHER_CXX"], "-fsyntax-only")
        return self.folder / "main"

    def test_every_backend_reads_each_document_and_writes_it_back(self) -> None:
        first, end = map(int, os.environ.get("SEEDS", "0:16").split(":"))
        fixed = "SEEDS" not in os.environ
        for samples in cases.SAMPLES * fixed + [cases.random_samples(i) for i in range(first, end)]:
            texts = [
                each if isinstance(each, str) and "{" in each else json.dumps(each)
                for each in samples
            ]
            self.add([self.write("samples.jsonl", "\n".join(texts))], texts, [])
        for case in cases.SCHEMAS * fixed:
            self.add(
                ["--schema", self.write("schema.json", case.schema)],
                [json.dumps(each) for each in case.valid],
                [json.dumps(each) for each in case.invalid],
            )
        if fixed:
            defaults = '{"port": 80, "mode": "b", "hosts": ["x", "y"], "limit": 1}'
            self.trips.append((len(self.headers) - 1, "{}", defaults))

        questions = "".join(f"{index} {text}\n" for index, text, _ in self.trips).encode()
        answers = subprocess.check_output([self.build()], input=questions).splitlines()
        for (index, text, expected), line in zip(self.trips, answers, strict=True):
            with self.subTest(case=index, document=text[:200]):
                for written in line.decode().split("\t")[:-1]:
                    context = f"{written}\n{self.headers[index]}"
                    self.assertEqual(written.startswith("refused: "), expected is None, context)
                    if expected is not None:
                        self.assertEqual(
                            without_nulls(json.loads(written)),
                            without_nulls(json.loads(expected)),
                            context,
                        )


if __name__ == "__main__":
    unittest.main()
