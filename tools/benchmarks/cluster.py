"""The rows for `kreel cluster`: the whole process, from a file to its results."""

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


def choosing_row(name: str, shape: Shape, options: list[object], loop: str, last: int,
                 peer: str) -> Row:
    """Our whole process against the peer's loop over k alone. Each may choose its own k."""
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        outcome = bench.kreel("cluster", path, "--label", "none", *options, "--json")
        theirs, answer = bench.peer(loop, path, last)
        return Trial(Figure(outcome.seconds, outcome.peak_bytes), theirs,
                     f"k = {outcome.json()['k']} to its {answer['k']}")

    command = " ".join(map(str, ["cluster", *options]))
    return Row(name, f"`{command}` on {shape}, of {shape.blobs} blobs", measure, 3, peer)


BY_SILHOUETTE = ("choose_by_silhouette", 10, "scikit-learn's loop, k = 2 to 10, `n_init=10`")
BY_BIC = ("choose_by_bic", 30, "scikit-learn's loop, k = 1 to 30, `n_init=3`")

ROWS = [
    cluster_row("cluster-told", f"k = {SHAPE.blobs}", ["-k", SHAPE.blobs], 5),
    cluster_row("cluster-choosing", "choosing k", [], 15),
    cluster_row("cluster-mixture", "a mixture, choosing k", ["--method", "gmm"], 15),
    choosing_row("cluster-bells", Shape(5_000, 2, 20, side=50), ["--method", "gmm"], *BY_BIC),
    choosing_row("cluster-genes", Shape(70, 7_000, 4), [], *BY_SILHOUETTE),
    choosing_row("cluster-middling", Shape(9_000, 12, 5), [], *BY_SILHOUETTE),
]
