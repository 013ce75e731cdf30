#!/usr/bin/env python3
"""Times the compiler on structs that are read and written with jsonplug, and with nlohmann/json."""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

CORE = Path(__file__).resolve().parent.parent / "core"
SCALARS = ["bool", "int", "std::int64_t", "double", "std::string", "std::vector<std::string>"]
LIBRARIES = {
    "jsonplug": (
        "#include <jsonplug/jsonplug.hpp>\nextern const jsonplug::JsonObjectSerializer& json;",
        "",
        "json.serialize(json.deserialize<{name}>(text))",
    ),
    "nlohmann/json": (
        "#include <nlohmann/json.hpp>",
        "NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE({name}, {members})",
        "nlohmann::json(nlohmann::json::parse(text).get<{name}>()).dump()",
    ),
}


def program(library: str, count: int) -> str:
    """Each struct has 4 to 10 members. Some hold an earlier struct, or a list of those."""
    include, mapping, round_trip = LIBRARIES[library]
    dice = random.Random(1)
    lines = [include, "#include <cstdint>", "#include <string>", "#include <vector>"]
    for number in range(count):
        name = f"Struct{number}"
        members = [f"member_{number}_{index}" for index in range(dice.randint(4, 10))]
        lines.append(f"struct {name} {{")
        for member in members:
            earlier = f"Struct{dice.randrange(max(number, 1))}"
            nested = [earlier, f"std::vector<{earlier}>"] if number > 0 else []
            lines.append(f"    {dice.choice(2 * SCALARS + nested)} {member};")
        lines += ["};", mapping.format(name=name, members=", ".join(members))]
        body = round_trip.format(name=name)
        lines.append(f"std::string echo_{number}(const std::string& text) {{ return {body}; }}")
    return "\n".join(lines) + "\n"


def seconds_to_compile(source: str, command: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "structs.cpp").write_text(source)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        if subprocess.run([*command, "-c", "structs.cpp"], cwd=folder).returncode != 0:
            sys.exit("the structs do not compile")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="CXX names the compiler.")
    parser.add_argument("--structs", type=int, default=53)
    parser.add_argument("--optimise", default="3", help="what follows -O (default: 3)")
    arguments = parser.parse_args()
    command = [os.environ.get("CXX", "c++"), "-std=c++20", f"-O{arguments.optimise}"]
    command += [f"-I{CORE / folder}" for folder in ("abi", "codec", "include")]
    seconds = {each: seconds_to_compile(program(each, arguments.structs), command) for each in LIBRARIES}
    for library, time in seconds.items():
        print(f"{library:14}{time:7.1f} s")
    print(f"speed of jsonplug over nlohmann/json: {seconds['nlohmann/json'] / seconds['jsonplug']:.2f}")


if __name__ == "__main__":
    main()
