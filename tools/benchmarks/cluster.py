"""The rows for `kreel cluster`: the whole process, from a CSV file to a folder of results."""

from .harness import Bench, Figure, Row, Trial, agree
from .inputs import Shape

SHAPE = Shape(1_000_000, 8, 7, side=12)


def cluster_row(name: str, work: str, options: list[object], seconds: float) -> Row:
    def measure(bench: Bench) -> Trial:
        outcome = bench.kreel("cluster", bench.inputs.csv(SHAPE), *options, "--json", "--force",
                              "-o", bench.outputs / name)
        agree("the number of clusters", outcome.json()["k"], SHAPE.blobs, 0)
        return Trial(Figure(outcome.seconds, outcome.peak_bytes))

    return Row(name, f"`cluster -o` on a {SHAPE} CSV, {work}", measure, seconds)


ROWS = [
    cluster_row("cluster-told", f"k = {SHAPE.blobs}", ["-k", SHAPE.blobs], 5),
    cluster_row("cluster-choosing", "choosing k", [], 15),
    cluster_row("cluster-mixture", "a mixture, choosing k", ["--method", "gmm"], 15),
]
