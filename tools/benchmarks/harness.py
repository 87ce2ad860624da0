"""What a row of the table is, and how programs are run for it."""

import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .inputs import Inputs

ROOT = Path(__file__).resolve().parents[2]

# These would hold the peers' BLAS back to an older processor.
HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in HANDICAPS}


class Failure(Exception):
    """A program failed, or the answers differ."""


@dataclass(frozen=True)
class Figure:
    value: float
    peak_bytes: int = 0


@dataclass(frozen=True)
class Trial:
    kreel: Figure
    peer: Figure | None = None
    note: str = ""


@dataclass(frozen=True)
class Outcome:
    seconds: float  # of the whole process
    peak_bytes: int
    output: str

    def json(self) -> Any:
        return json.loads(self.output)


@dataclass
class Bench:
    program: Path
    inputs: Inputs
    outputs: Path
    fastest_way: dict[Path, tuple[str, str]] = field(default_factory=dict)  # by k-means input

    def watched(self, *command: object) -> list[str]:
        """Under GNU time: a direct child would inherit this script's own peak memory."""
        return ["time", "-q", "-f", "%M", "-o", str(self.outputs / "peak"), *map(str, command)]

    def last_peak_bytes(self) -> int:
        return 1024 * int((self.outputs / "peak").read_text())

    def run(self, *command: object) -> Outcome:
        with open(self.outputs / "output", "w+") as output:
            began = time.perf_counter()
            done = subprocess.run(self.watched(*command), stdin=subprocess.DEVNULL, stdout=output,
                                  stderr=subprocess.PIPE, text=True, env=ENVIRONMENT)
            seconds = time.perf_counter() - began
            if done.returncode != 0:
                last_words = done.stderr.strip().rpartition("\n")[2]
                raise Failure(f"{command[0]} ended with {done.returncode}: {last_words}")
            output.seek(0)
            return Outcome(seconds, self.last_peak_bytes(), output.read())

    def kreel(self, *arguments: object) -> Outcome:
        return self.run(self.program, *arguments)

    def kreel_stages(self, stages: list[str], *arguments: object) -> tuple[Figure, Any]:
        """The seconds that kreel spent in those stages, and its report."""
        outcome = self.kreel(*arguments, "--json", "--timing")
        report = outcome.json()
        return Figure(sum(report["timing"][stage] for stage in stages), outcome.peak_bytes), report

    def peer_process(self, work: str, *arguments: object) -> Outcome:
        return self.run(sys.executable, Path(__file__).with_name("peers.py"), work, *arguments)

    def peer(self, work: str, *arguments: object) -> tuple[Figure, Any]:
        """The seconds that a function of peers.py timed itself at, and its answer."""
        outcome = self.peer_process(work, *arguments)
        answer = outcome.json()
        return Figure(answer["seconds"], outcome.peak_bytes), answer


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    measure: Callable[[Bench], Trial]
    target: float | None  # how many times better than the peer; with no peer, the figure itself
    peer: str = ""
    unit: str = "s"
    peak_limit: float = math.inf

    @property
    def more_is_better(self) -> bool:
        return self.unit.endswith("/s")


def agree(what: str, ours: float, theirs: float, tolerance: float = 1e-9) -> None:
    if not math.isclose(ours, theirs, rel_tol=tolerance):
        raise Failure(f"answers differ: {what} is {ours}, and the peer's is {theirs}")


def first_rows(k: int) -> list[object]:
    """The options that start k-means as the peers do."""
    return ["-k", k, "--tol", 0, "--init-rows", ",".join(str(row + 1) for row in range(k))]
