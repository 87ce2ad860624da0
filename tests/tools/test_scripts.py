"""How the scripts find and install packages, and count results."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"


class InScratch(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)


class Packages(InScratch):
    """tools/run on a make-believe system that has no compiler and no SDL2_ttf."""

    def setUp(self) -> None:
        super().setUp()
        for command in ["bash", "dirname", "env", "readlink"]:
            (self.folder / command).symlink_to(str(shutil.which(command)))
        self.mock("pkg-config", '[ "$2" != SDL2_ttf ]')
        self.mock("meson", "echo chatter")
        self.mock("ninja", "echo chatter")
        self.mock("sudo", 'exec "$@"')
        self.mock("build/kreel", 'read -r line; echo "$PWD|$1|$2|$line"')

    def mock(self, name: str, script: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run_kreel(self) -> "subprocess.CompletedProcess[str]":
        environment = {"PATH": str(self.folder), "KREEL_BUILD": str(self.folder / "build")}
        return subprocess.run([TOOLS / "run", "run", "a b"], cwd=self.folder, env=environment,
                              input="1,2\n", capture_output=True, text=True)

    def test_elsewhere_what_is_missing_is_named(self) -> None:
        done = self.run_kreel()
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("SDL2_ttf", done.stderr)
        self.assertNotIn("jansson", done.stderr)

    def test_on_a_mac_the_homebrew_command_is_given(self) -> None:
        self.mock("brew", "echo /opt/homebrew")
        done = self.run_kreel()
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("brew install libomp sdl2_ttf\n", done.stderr)

    def test_debian_installs_it_and_leaves_the_streams_to_kreel(self) -> None:
        self.mock("apt-get", 'read -r line; echo "apt-get $*"')
        done = self.run_kreel()
        self.assertRegex(done.stderr, r"apt-get .*install .* gcc libsdl2-ttf-dev\n")
        self.assertEqual(done.stdout, f"{os.path.realpath(self.folder)}|run|a b|1,2\n")

    def test_a_failed_build_is_shown_and_nothing_runs(self) -> None:
        self.mock("apt-get", "")
        self.mock("ninja", "echo no such header; exit 1")
        done = self.run_kreel()
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no such header", done.stderr)


class Tally(InScratch):
    def tally(self, *programs: tuple[str, str]) -> tuple[int, str]:
        log = self.folder / "testlog.json"
        log.write_text("".join(json.dumps({"result": result, "stdout": output}) + "\n"
                               for result, output in programs))
        done = subprocess.run([sys.executable, TOOLS / "tally.py", log], capture_output=True)
        return done.returncode, done.stdout.decode()

    def test_cases_are_counted_but_not_skips(self) -> None:
        self.assertEqual(self.tally(("OK", "1..3\nok 1\nok 2 # SKIP\nok 3\n"), ("OK", "ok 1\n")),
                         (0, "3 passed, 0 failed\n"))

    def test_a_crash_is_a_failure(self) -> None:
        self.assertEqual(self.tally(("FAIL", "not ok 1\nnot ok 2\n"), ("ERROR", "ok 1\n")),
                         (1, "1 passed, 3 failed\n"))

    def test_running_nothing_is_a_failure(self) -> None:
        self.assertEqual(self.tally(), (1, "0 passed, 1 failed\n"))
