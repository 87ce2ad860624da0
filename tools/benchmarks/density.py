"""The rows for DBSCAN, and for the linkages that follow the minimum spanning tree."""

from .engine import COMPUTING, RAW
from .harness import Bench, Row, Trial, agree
from .inputs import Shape


def dbscan_row(shape: Shape, eps: float, min_rows: int, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "run", path, *RAW, "--method", "dbscan",
                                          "--eps", eps, "--min-rows", min_rows)
        runs = {"mlpack": bench.peer("dbscan_mlpack", path, eps, min_rows),
                "scikit-learn": bench.peer("dbscan", path, eps, min_rows)}
        answer = runs["scikit-learn"][1]  # mlpack names no core rows, and drops small clusters
        agree("the number of clusters", report["k"], answer["k"])
        for kind in ("core", "noise"):
            agree(f"the number of {kind} rows", report["result"][kind], answer[kind])
        faster = min(runs, key=lambda name: runs[name][0].value)
        return Trial(ours, runs[faster][0], f"against {faster}")

    return Row("dbscan", f"DBSCAN, {shape}, eps = {eps}, {min_rows} rows", measure, target,
               "the faster of mlpack and scikit-learn")


def spanning_row(shape: Shape, linkage: str, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "tree", path, *RAW, "--linkage", linkage)
        theirs, answer = bench.peer("spanning_tree", path)
        heights = sorted(merge[2] for merge in report["merges"])
        for height, expected in zip(heights, answer["lengths"], strict=True):
            agree("a height", height, expected)
        return Trial(ours, theirs)

    return Row(f"tree-3d-{linkage}", f"Tree, {linkage} linkage, {shape}", measure, target,
               "mlpack's `emst`")


ROWS = [
    dbscan_row(Shape(300_000, 3, 7), 0.12, 10, 5),
    *(spanning_row(Shape(500_000, 3, 7), linkage, 8) for linkage in ("single", "genie")),
]
