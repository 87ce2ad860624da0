"""Runs the program named by KREEL in a scratch folder that has a copy of data/."""

import csv
import json
import os
import random
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
KREEL = os.environ["KREEL"] = str(Path(os.environ["KREEL"]).resolve())
UNDER_WINE = KREEL.endswith(".exe")
if UNDER_WINE:
    KREEL = str(ROOT / "tools/windows.d/kreel")
NO_DISPLAY = {
    name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")
}
PATIENCE = 300  # seconds, for a hang on the slowest machine under sanitizers
SMALL = "--size 320x180 --fps 2"
SLASH = "\\" if UNDER_WINE else "/"  # as the program joins a folder and a name

posix_only = unittest.skipIf(UNDER_WINE, "it needs what Windows lacks, or what Wine hides")


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="kreel-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(ROOT / "data", self.folder / "data")

    def kreel(self, line: str, status: int = 0, **how: Any) -> "subprocess.CompletedProcess[str]":
        """Runs a command line, and checks its exit status."""
        how = {"env": NO_DISPLAY, "stdout": subprocess.PIPE, **how}
        if "input" not in how:
            how.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run([KREEL, *shlex.split(line)], cwd=self.folder, timeout=PATIENCE,
                              stderr=subprocess.PIPE, encoding="utf-8", errors="surrogateescape",
                              **how)
        self.assertEqual(done.returncode, status, f"kreel {line}\n{done.stderr}")
        return done

    def start(self, line: str, **how: Any) -> "subprocess.Popen[bytes]":
        how = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL,
               "stderr": subprocess.DEVNULL, "env": NO_DISPLAY, **how}
        process = subprocess.Popen([KREEL, *shlex.split(line)], cwd=self.folder, **how)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def report(self, line: str, **how: Any) -> Any:
        return json.loads(self.kreel(f"{line} --json", **how).stdout)

    def refused(self, line: str, words: str, status: int = 2) -> None:
        done = self.kreel(line, status)
        self.assertIn(words, done.stderr)
        self.assertEqual(done.stdout, "")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def write_blobs(self, name: str, rows: int) -> list[list[float]]:
        """Three round clumps in the plane."""
        generator = random.Random(rows)
        points = [[generator.gauss(8 * (row % 3), 1), generator.gauss(8 * (row % 3 == 1), 1)]
                  for row in range(rows)]
        self.write(name, "x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
        return points

    def table(self, name: str) -> list[list[str]]:
        with open(self.folder / name, encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def files(self) -> list[str]:
        """Everything in the scratch folder but the data, hidden files included."""
        paths = (path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file())
        return sorted(str(path) for path in paths if path.parts[0] != "data")

    def assertClose(self, got: list[float], wanted: list[float], within: float = 1e-9) -> None:
        self.assertEqual(len(got), len(wanted))
        for a, b in zip(got, wanted):
            self.assertAlmostEqual(a, b, delta=within * max(1, abs(b)))
