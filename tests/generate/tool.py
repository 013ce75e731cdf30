"""Runs the `jsonplug` tool on files in a temporary folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any


def lines(*documents: Any) -> str:
    return "".join(json.dumps(document) + "\n" for document in documents)


class ToolTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: Any) -> str:
        """A string is written as it is, and anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return name

    def tool(self, *arguments: str, **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [os.environ["TOOL"], *arguments],
            cwd=self.folder,
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=600,
        )

    def generate(self, *arguments: str) -> str:
        result = self.tool("generate", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout
