"""The rows for the Gaussian mixture: both sides make the same iterations from the same start."""

from .engine import COMPUTING, RAW
from .harness import Bench, Row, Trial, agree, first_rows
from .inputs import Shape

ITERATIONS = 20


def mixture_row(name: str, shape: Shape, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        ours, report = bench.kreel_stages(COMPUTING, "run", path, *RAW, *first_rows(shape.blobs),
                                          "--method", "gmm", "--space", "full",
                                          "--max-iter", ITERATIONS)
        iterations = report["iterations"]
        theirs, answer = bench.peer("mixture", path, shape.blobs, len(iterations))
        agree("the log-likelihood", iterations[-1]["log_likelihood"], answer["log_likelihood"])
        return Trial(ours, theirs, f"{len(iterations)} iterations")

    return Row(f"mixture-{name}", f"Gaussian mixture {shape}, k = {shape.blobs}", measure, target,
               "scikit-learn")


ROWS = [
    mixture_row("3d", Shape(1_000_000, 3, 7), 20),
    mixture_row("16d", Shape(100_000, 16, 10), 8),
]
