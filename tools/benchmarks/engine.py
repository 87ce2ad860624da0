"""The rows for k-means, PCA, the search, the sweep and the tree. Reading the file is not timed."""

import math
from itertools import product
from typing import Any

from .harness import Bench, Failure, Row, Trial, agree, first_rows
from .inputs import Shape

COMPUTING = ["prepare", "cluster"]
RAW = ["--label", "none", "--raw"]
MAX_ITERATIONS = 300  # scikit-learn's default

PEER_WAYS = list(product(["lloyd", "elkan"], ["float64", "float32"]))
# Neither side is sure to find the best clustering for a k that the data does not have.
SWEEP_SSE_SLACK = 1.005


def check_kmeans(report: Any, answer: Any) -> None:
    if any(iteration["reseeded"] for iteration in report["iterations"]):
        # Each side refills an empty cluster in its own way, and the runs part there.
        agree("the sse", report["result"]["sse"], answer["sse"], 0.02)
    else:
        agree("the number of iterations", len(report["iterations"]), answer["iterations"])
        agree("the sse", report["result"]["sse"], answer["sse"])


def kmeans_row(name: str, shape: Shape, k: int, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "run", path, *RAW, *first_rows(k),
                                          "--max-iter", MAX_ITERATIONS)
        iterations = len(report["iterations"])
        if path not in bench.fastest_way:
            runs = {way: bench.peer("kmeans", path, k, *way, MAX_ITERATIONS) for way in PEER_WAYS}
            check_kmeans(report, runs["lloyd", "float64"][1])
            bench.fastest_way[path] = min(runs, key=lambda way: runs[way][0].value)
        algorithm, precision = bench.fastest_way[path]
        theirs, answer = bench.peer("kmeans", path, k, algorithm, precision, iterations)
        fewer = f" to its {answer['iterations']}" if answer["iterations"] != iterations else ""
        return Trial(ours, theirs,
                     f"{iterations} iterations{fewer}; {algorithm.title()} in {precision}")

    data = shape if shape.blobs else f"on uniform noise, {shape}"
    return Row(f"kmeans-{name}", f"k-means {data}, k = {k:,}", measure, target, "scikit-learn")


def pca_row(name: str, shape: Shape, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(["prepare"], "run", path, "--label", "none", "-k", 1,
                                          "--ddof", 0)
        theirs, answer = bench.peer("pca", path)
        # The peer's solver for wide data is approximate.
        agree("the variance kept", report["result"]["sse"], answer["sse"], 1e-6)
        return Trial(ours, theirs)

    return Row(f"pca-{name}", f"Standardise and PCA, {shape}", measure, target, "scikit-learn")


def best_row(shape: Shape, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "run", path, *RAW, "-k", shape.blobs, "--best")
        theirs, answer = bench.peer("best", path, shape.blobs)
        gain = 1 - report["result"]["sse"] / answer["sse"]
        if gain <= 0:
            raise Failure(f"the sse is {-gain:.2%} above the peer's")
        return Trial(ours, theirs, f"sse {gain:.1%} lower")

    return Row("best", f"`--best` on {shape}, k = {shape.blobs}", measure, target,
               "scikit-learn, `n_init=10`")


def sweep_row(shape: Shape, first: int, last: int, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "sweep", path, *RAW, "-k", f"{first}-{last}")
        theirs, answer = bench.peer("sweep", path, first, last)
        alike = 0
        for entry, expected in zip(report["sweep"], answer["sweep"], strict=True):
            if entry["sse"] > expected["sse"] * SWEEP_SSE_SLACK:
                raise Failure(f"the sse for k = {entry['k']} is above the peer's")
            if math.isclose(entry["sse"], expected["sse"], rel_tol=1e-12):
                alike += 1
                for score in expected:
                    agree(f"{score} for k = {entry['k']}", entry[score], expected[score])
        if alike == 0:
            raise Failure("no k gave both the same clustering, so no score could be compared")
        return Trial(ours, theirs)

    return Row("sweep", f"Sweep of k = {first} to {last}, exact silhouette, {shape}", measure,
               target, "scikit-learn, `n_init=10`")


def tree_row(shape: Shape, linkage: str, function: str, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "tree", path, *RAW, "--linkage", linkage)
        theirs, answer = bench.peer("tree", path, function, linkage)
        heights = sorted(merge[2] for merge in report["merges"])
        for height, expected in zip(heights, answer["heights"], strict=True):
            agree("a height", height, expected)
        return Trial(ours, theirs)

    return Row(f"tree-{linkage}", f"Tree, {linkage} linkage, {shape}", measure, target,
               f"fastcluster's `{function}`")


TREE = Shape(20_000, 10, 7)

ROWS = [
    kmeans_row("3d", Shape(1_000_000, 3, 7), 7, 8),
    kmeans_row("8d", Shape(1_000_000, 8, 7), 7, 6),
    kmeans_row("32d", Shape(200_000, 32, 64, side=3), 64, 4),
    kmeans_row("384d", Shape(50_000, 384, 256), 256, 3),
    kmeans_row("640d", Shape(22_000, 640, 5, side=0.5, factors=640), 11, 3),
    kmeans_row("700d", Shape(20_000, 700, 12), 12, 3),
    kmeans_row("784d", Shape(60_000, 784, 10), 10, 3),
    kmeans_row("many", Shape(100_000, 2, 1000, side=150), 1000, 5),
    kmeans_row("noise", Shape(500_000, 16, 0), 16, 2),
    pca_row("784d", Shape(60_000, 784, 10), 1.5),
    pca_row("8d", Shape(1_000_000, 8, 7), 3),
    pca_row("wide", Shape(200, 20_000, 7), 1),
    best_row(Shape(100_000, 2, 100, side=70), 2),
    sweep_row(Shape(20_000, 8, 5, side=14), 2, 10, 5),
    *(tree_row(TREE, linkage, "linkage_vector", 4)
      for linkage in ("centroid", "median", "ward", "single")),
    *(tree_row(TREE, linkage, "linkage", 2) for linkage in ("complete", "average")),
]
