"""The rows for k-means, PCA, the search, the sweep and the tree. Reading the file is not timed."""

import math

from .harness import Bench, Failure, Row, Trial, agree, first_rows
from .inputs import Shape

COMPUTING = ["prepare", "cluster"]
RAW = ["--label", "none", "--raw"]
MAX_ITERATIONS = 300  # scikit-learn's default

# Neither side is sure to find the best clustering for a k that the data does not have.
SWEEP_SSE_SLACK = 1.005


def kmeans_row(name: str, shape: Shape, k: int, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "run", path, *RAW, *first_rows(k),
                                          "--max-iter", MAX_ITERATIONS)
        known = bench.faster_algorithm.get(path)
        runs = {algorithm: bench.peer("kmeans", path, k, algorithm, MAX_ITERATIONS)
                for algorithm in ([known] if known else ["lloyd", "elkan"])}
        faster = bench.faster_algorithm[path] = min(runs, key=lambda name: runs[name][0].value)
        theirs, answer = runs[faster]
        if any(iteration["reseeded"] for iteration in report["iterations"]):
            # Each side refills an empty cluster in its own way, and the runs part there.
            agree("the sse", report["result"]["sse"], answer["sse"], 0.02)
            return Trial(ours, theirs, f"a cluster emptied: {len(report['iterations'])} iterations"
                                       f" against {faster.title()}'s {answer['iterations']}")
        agree("the number of iterations", len(report["iterations"]), answer["iterations"])
        agree("the sse", report["result"]["sse"], answer["sse"])
        return Trial(ours, theirs, f"{faster.title()}, {answer['iterations']} iterations")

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
