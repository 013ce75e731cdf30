"""Holds jsonplug's text formats against PyYAML and tomllib, and against the public test suites.

Usage: peers.py written|yaml_suite|toml_suite|tool TOOL

TOOL is the program `jsonplug`.
"""

import json
import math
import os
import pty
import random
import shlex
import subprocess
import sys
import tempfile
import tomllib
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, Iterator

import yaml

TOOL = shlex.split(sys.argv[2])
PIECES = [
    *"""yes No ON off y n ~ null Null true .inf -.INF .nan 007 0o17 0x1F 0b11 1_000 1e3 1.10 .5 5. +1 -0
    12:30:45 2024-02-29 2024-2-9T01:02:03Z 1.2.3 << = --- ... - ? : , [ ] { } # & * ! | > ' " % @ ` \\
    a word é 日本 😀 '' a.b $HOME""".split(),
    *" \t\n\n\r\0\x1b\x7f\x85\xa0\u2028\ufeff\uffff", "", ": ", " #", "- ", "\n\n", "\r\n", "x" * 1100,
]


def run(*arguments: str, data: str = "") -> subprocess.CompletedProcess:
    result = subprocess.run([*TOOL, *arguments], input=data.encode(), capture_output=True, check=False)
    assert result.returncode == 0 or (result.returncode in (1, 2) and result.stderr), result
    return result


def convert(data: str, source: str, target: str) -> str:
    result = run("convert", "--from", source, "--to", target, data=data)
    assert result.returncode == 0, result.stderr
    return result.stdout.decode()


def exact(value: Any) -> str:
    """Tells 1 from 1.0 and from true."""
    return json.dumps(value, sort_keys=True)


def cases(folder: str) -> Iterator[dict]:
    if "JSONPLUG_TEST_DATA" not in os.environ:
        print("SKIPPED: JSONPLUG_TEST_DATA is not set")
        sys.exit(0)
    with open(Path(os.environ["JSONPLUG_TEST_DATA"], folder, "cases.jsonl"), encoding="utf-8") as file:
        yield from map(json.loads, file)


def written() -> None:
    chance = random.Random(24)

    def text() -> str:
        return "".join(chance.choices(PIECES, k=chance.choice([1, 1, 2, 3, 5])))

    def value(depth: int, has_null: bool) -> Any:
        kind = chance.randrange(9 if depth < 4 else 5)
        size = chance.randrange(4)
        if kind == 0:
            return chance.choice([True, False, 0, -(2**63), 2**63 - 1, None if has_null else 1])
        if kind == 1:
            return chance.choice([-0.0, 1.0, 5e-324, chance.random() * 10.0 ** chance.randint(-30, 30), 1e22])
        if kind < 5:
            return text()
        if kind < 7:
            return [value(depth + 1, has_null) for _ in range(size)]
        return {text(): value(depth + 1, has_null) for _ in range(size)}

    for name, load in [("yaml", yaml.safe_load), ("toml", tomllib.loads)]:
        for _ in range(20):
            document = {text(): value(0, name == "yaml") for _ in range(150)}
            output = convert(json.dumps(document), "json", name)
            for read in (load(output), json.loads(convert(output, name, "json"))):
                for key, expected in document.items():
                    assert key in read and exact(read[key]) == exact(expected), (name, key, expected)
                assert len(read) == len(document)


def yaml_suite() -> None:
    read = refused = 0
    for case in cases("yaml"):
        result = run("convert", "--from", "yaml", "--to", "json", data=case["yaml"])
        reason = result.stderr.decode()
        if case["error"]:
            assert result.returncode != 0 or case["libyaml_parses"], case
        elif "documents" in case:
            if result.returncode == 0:
                assert list(map(json.loads, result.stdout.splitlines())) == case["documents"], case
                read += 1
            elif case["libyaml_parses"] and case["documents"]:
                assert "tag" in reason or "1.1 and 1.2 differ" in reason, (case, reason)
                refused += 1
    print(f"{read} read, {refused} refused for a tag, or where libyaml would give another value")
    assert read > 200


def is_tagged(found: Any, expected: Any) -> bool:
    """Compares what tomllib has read with a value of toml-test."""
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(is_tagged, found, expected))
    if not isinstance(expected.get("type"), str):
        return found.keys() == expected.keys() and all(is_tagged(found[k], expected[k]) for k in found)
    wanted = {
        "string": str,
        "integer": int,
        "float": float,
        "bool": lambda text: text == "true",
        "date-local": date.fromisoformat,
        "time-local": time.fromisoformat,
    }.get(expected["type"], datetime.fromisoformat)(expected["value"])
    both_nan = isinstance(wanted, float) and math.isnan(wanted) and math.isnan(found)
    return type(found) is type(wanted) and (found == wanted or both_nan)


def toml_suite() -> None:
    wrong = []
    for case in cases("toml"):
        result = run("convert", "--from", "toml", "--to", "toml", data=case["toml"])
        if case["error"] != (result.returncode != 0):
            wrong.append((case["id"], result.stderr.decode()))
        elif not case["error"]:
            assert is_tagged(tomllib.loads(result.stdout.decode()), case["tagged"]), case
    assert not wrong, wrong


def tool() -> None:
    stream = "a: 1\n---\nb:\n  - x\n"
    assert convert('{"a":1}\n{"b":["x"]}\n', "json", "yaml") == stream
    assert convert(stream, "yaml", "json") == '{"a":1}\n{"b":["x"]}\n'
    assert b"only one" in run("convert", "--from", "yaml", "--to", "toml", data=stream).stderr
    assert run("convert", "--to", "toml", "--pretty", data='{"a":1}').stdout == b"a = 1\n"
    mistake = run("convert", "--from", "yaml", "--to", "json", data="a: 1\n---\nb: 1\nb: 2\n").stderr
    assert mistake.startswith(b"<stdin>:4:1: repeated key"), mistake

    screen, terminal = pty.openpty()
    subprocess.run([*TOOL, "convert", "--to", "yaml"], input=b'{"a":1}', stdout=terminal, check=True)
    assert os.read(screen, 100) == b"a: 1\r\n"

    with tempfile.TemporaryDirectory() as folder:
        api = Path(folder, "api.yaml")
        api.write_text(
            "openapi: 3.0.3\n"
            "info: {title: Shop, version: 1.0.0}\n"
            "paths: {/pets: {get: {responses: {200: {description: Fine}}}}}\n"
            "components:\n"
            "  schemas:\n"
            "    Pet:\n"
            "      type: object\n"
            "      required: [name]\n"
            "      properties:\n"
            "        name: &text {type: string}\n"
            "        nick: *text\n"
        )
        header = run("generate", "--schema", str(api)).stdout.decode()
        for line in ("struct Pet {", "std::string name", "std::optional<std::string> nick"):
            assert line in header, header


globals()[sys.argv[1]]()
