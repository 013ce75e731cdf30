"""Runs clang-tidy on the sources given.

Usage: tidy.py BUILD_FOLDER JOBS SOURCE...

Most of clang-tidy's time goes into parsing the same headers. So the sources of a folder
that have the same flags are checked as one unit, and one by one only if that finds something, which
may be no more than two private names that clash.
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-Wno-unknown-warning-option",
        "--extra-arg=-fno-caret-diagnostics", "--removed-arg=-fno-keep-inline-dllexport",
        "--extra-arg=-Qunused-arguments", "--checks=-bugprone-suspicious-include"]
# A unit can have one entry point only, and Highway includes its source again for each processor.
STANDS_ALONE = re.compile(r"\bint main\(|\bfuzz\(std::string_view|LLVMFuzzerTestOneInput"
                          r"|CATCH_CONFIG_|HWY_TARGET_INCLUDE")


def units(build: Path, sources: list[Path]) -> list[list[Path]]:
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    flags = {Path(entry["file"]): entry["command"].partition(" -o ")[0] for entry in commands}
    groups: dict[tuple[Path, str], list[Path]] = {}
    for source in sources:
        alone = source not in flags or STANDS_ALONE.search(source.read_text(encoding="utf-8"))
        key = (source, "") if alone else (source.parent, flags[source])
        groups.setdefault(key, []).append(source)
    return sorted(groups.values(), key=len, reverse=True)


def findings(build: Path, unit: list[Path]) -> str:
    others = [f"--extra-arg=-include{source}" for source in unit[1:]]
    run = subprocess.run([*TIDY, "-p", build, *others, unit[0]], capture_output=True, text=True,
                         check=False)
    if run.returncode == 0:
        return ""
    if len(unit) == 1:
        return f"{run.stdout}{run.stderr}clang-tidy failed on {unit[0]}\n"
    print(f"Checking the files of {unit[0].parent} one by one", flush=True)
    return "".join(findings(build, [source]) for source in unit)


def main(build: Path, jobs: int, sources: list[Path]) -> int:
    failed = False
    with ThreadPoolExecutor(jobs) as pool:
        for text in pool.map(lambda unit: findings(build, unit), units(build, sources)):
            print(text, end="", flush=True)
            failed = failed or bool(text)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), [Path(name).resolve() for name in sys.argv[3:]]))
