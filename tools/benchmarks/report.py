"""The Markdown table, and the conditions that it was measured under."""

import math
import os
import platform
import re
import statistics
import sys
from importlib import metadata
from pathlib import Path

from .harness import Failure, Figure, Row, Trial

COLUMNS = ["Name", "Work", "Peer", "kreel", "The peer", "Ratio", "Peak MB (peer's)", "Runs"]
PEERS = ["scikit-learn", "numpy", "scipy", "matplotlib", "polars", "fastcluster", "mlpack"]


def line(cells: list[str]) -> str:
    padded = cells + [""] * (len(COLUMNS) - len(cells))
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in padded) + " |"


HEADING = line(COLUMNS) + "\n" + line(["---"] * len(COLUMNS))


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}".rstrip(".")


def typical(figures: list[Figure]) -> Figure:
    return Figure(statistics.median(figure.value for figure in figures),
                  max(figure.peak_bytes for figure in figures))


def missed_target(row: Row, ours: Figure, ratio: float | None) -> str:
    """The target in words; empty if it is met."""
    if row.target is None:
        return ""
    if ratio is not None:
        words, met = f"{row.target:g}x", ratio >= row.target
    elif row.more_is_better:
        words, met = f"at least {row.target:g}", ours.value >= row.target
    else:
        words, met = f"at most {row.target:g}", ours.value <= row.target
    if math.isfinite(row.peak_limit):
        words += f", in {row.peak_limit / 1e9:g} GB"
    return "" if met and ours.peak_bytes <= row.peak_limit else words


def result_line(row: Row, trials: list[Trial]) -> str:
    ours = typical([trial.kreel for trial in trials])
    figures = [f"{number(ours.value)} {row.unit}", "", ""]
    peaks = f"{ours.peak_bytes / 1e6:,.0f}"
    ratio = None
    if peers := [trial.peer for trial in trials if trial.peer]:
        theirs = typical(peers)
        ratio = ours.value / theirs.value if row.more_is_better else theirs.value / ours.value
        figures[1:] = [f"{number(theirs.value)} {row.unit}", f"{number(ratio)}x"]
        peaks += f" ({theirs.peak_bytes / 1e6:,.0f})"
    work = f"{row.work} ({trials[-1].note})" if trials[-1].note else row.work
    if target := missed_target(row, ours, ratio):
        print(f"{row.name} misses its target: {target}", file=sys.stderr)
    return line([row.name, work, row.peer, *figures, peaks, str(len(trials))])


def failure_line(row: Row, failure: Failure) -> str:
    return line([row.name, row.work, row.peer, f"**failed**: {failure}"])


def hardware() -> str:
    details = Path("/proc/cpuinfo").read_text()
    name = re.search(r"^model name\s*: (.*)", details, re.MULTILINE)
    vectors = next((f" with {words}" for flag, words in (("avx512f", "AVX-512"), ("avx2", "AVX2"))
                    if flag in details), "")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"{len(os.sched_getaffinity(0))} cores of {name[1] if name else platform.machine()}"
            f"{vectors}, {memory / 2**30:.0f} GiB of memory")


def conditions(scale: float) -> str:
    installed = {package.name.lower(): package.version for package in metadata.distributions()}
    peers = ", ".join(f"{name} {installed[name]}" for name in PEERS if name in installed)
    warning = f"\n\n**The inputs had {scale:g} times the rows shown.**" if scale != 1 else ""
    return (f"Figures are medians. Hardware: {hardware()}.\n"
            f"Peers: Python {platform.python_version()}, {peers}.{warning}")
