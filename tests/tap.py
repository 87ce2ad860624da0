#!/usr/bin/env python3
"""Run a file of unittest cases and report them as TAP: tap.py FILE [TEST...]

The file's own folder is importable. A TEST is a class, or Class.method.
"""

import importlib
import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    """Prints one line for each test, and for each fixture that fails or skips."""

    def __init__(self) -> None:
        super().__init__()
        self.lines = 0
        self.failed = False

    def report(self, name: str) -> None:
        faults = [trace for _, trace in self.errors + self.failures]
        self.lines += 1
        verdict = "not ok" if faults else "ok"
        skip = f" # SKIP {self.skipped[0][1]}" if self.skipped and not faults else ""
        print(f"{verdict} {self.lines} {name}{skip}")
        for line in "".join(faults).splitlines():
            print(f"# {line}")
        sys.stdout.flush()
        self.failed |= bool(faults)
        self.errors, self.failures, self.skipped = [], [], []

    def report_fixtures(self) -> None:
        for fixture, _ in (self.errors + self.skipped)[:1]:
            self.report(fixture.id())

    def startTest(self, test: unittest.TestCase) -> None:
        self.report_fixtures()
        super().startTest(test)

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        self.report(test.id())


def main() -> int:
    if len(sys.argv) < 2:
        print(__doc__, file=sys.stderr)
        return 2
    path = Path(sys.argv[1]).resolve()
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(path.parent))
    module = importlib.import_module(path.stem)
    loader = unittest.defaultTestLoader
    names = sys.argv[2:]
    if names:
        suite = loader.loadTestsFromNames(names, module)
    else:
        suite = loader.loadTestsFromModule(module)
    result = TapResult()
    suite.run(result)
    result.report_fixtures()
    print(f"1..{result.lines}")
    return 1 if result.failed or not result.lines else 0


if __name__ == "__main__":
    sys.exit(main())
