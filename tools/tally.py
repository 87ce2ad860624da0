#!/usr/bin/env python3
"""Count the TAP cases in meson's test logs, and print `N passed, N failed`."""

import argparse
import json
import re
import sys
from pathlib import Path


def count(log: Path) -> tuple[int, int]:
    """Passes and failures. A crash, a leak, or a build that left no log is one failure."""
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    passed, failed = 0, 0 if lines else 1
    for program in map(json.loads, lines):
        output = program.get("stdout") or ""
        passed += len(re.findall(r"^ok\b(?!.*# SKIP)", output, re.MULTILINE))
        broken = program["result"] not in ("OK", "SKIP")
        failed += max(len(re.findall(r"^not ok\b", output, re.MULTILINE)), int(broken))
    return passed, failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, metavar="testlog.json")
    parser.add_argument("--failed", type=int, default=0, help="failures of other checks")
    arguments = parser.parse_args()
    passed, failed = map(sum, zip((0, arguments.failed), *map(count, arguments.logs)))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
