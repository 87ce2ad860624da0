"""The rows for reading a CSV file, and for going from one to its assignments."""

import csv
from dataclasses import replace
from pathlib import Path

from .harness import Bench, Failure, Figure, Row, Trial, agree, first_rows
from .inputs import CsvStyle, Shape

K = 7
NINE_COLUMNS = Shape(1_000_000, 9, K)
EIGHT_COLUMNS = Shape(1_000_000, 8, K)
TEN_MILLION = replace(EIGHT_COLUMNS, rows=10_000_000)
WORKBOOK = Shape(100_000, 20, K)
READ_ONLY = ["-k", "1", "--raw"]


def read_row(shape: Shape, style: CsvStyle, cells: str, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.csv(shape, style)
        ours, report = bench.kreel_stages(["read"], "run", path, *READ_ONLY)
        theirs, answer = bench.peer("read", path)
        agree("the number of rows", report["input"]["rows"], answer["rows"], 0)
        agree("the sum of squares", report["result"]["sse"], answer["sse"])
        return Trial(ours, theirs)

    return Row(f"read-{style}", f"Read a {NINE_COLUMNS} CSV, {cells}", measure, target, "Polars")


def write_workbook(source: Path, path: Path) -> None:
    import pandas  # type: ignore

    partial = path.with_name("partial-" + path.name)
    pandas.read_csv(source).to_excel(partial, index=False)
    partial.rename(path)


def measure_workbook(bench: Bench) -> Trial:
    source = bench.inputs.csv(WORKBOOK)
    path = source.with_suffix(".xlsx")
    if not path.exists():
        write_workbook(source, path)
    ours, report = bench.kreel_stages(["read"], "run", path, *READ_ONLY)
    theirs, answer = bench.peer("read_workbook", path)
    agree("the number of rows", report["input"]["rows"], answer["rows"], 0)
    agree("the sum of squares", report["result"]["sse"], answer["sse"])
    return Trial(ours, theirs)


def measure_memory(bench: Bench) -> Trial:
    path = bench.inputs.csv(NINE_COLUMNS)
    peak = bench.kreel("inspect", path).peak_bytes
    numbers = 8 * bench.inputs.rows(NINE_COLUMNS) * NINE_COLUMNS.columns
    return Trial(Figure((peak - path.stat().st_size) / numbers, peak))


def measure_scaling(bench: Bench) -> Trial:
    small, large = (bench.kreel_stages(["read"], "run", bench.inputs.csv(shape), *READ_ONLY)[0]
                    for shape in (EIGHT_COLUMNS, TEN_MILLION))
    return Trial(Figure(large.value / small.value, large.peak_bytes))


def clusters_in(path: Path) -> list[str]:
    with open(path, newline="") as file:
        return [row["cluster"] for row in csv.DictReader(file)]


def measure_assignments(bench: Bench) -> Trial:
    path = bench.inputs.csv(NINE_COLUMNS)
    our_file, their_file = bench.outputs / "kreel.csv", bench.outputs / "peer.csv"
    ours = bench.kreel("run", path, *first_rows(K), "--assignments", our_file, "--force")
    theirs = bench.peer_process("assign", path, K, their_file)
    if clusters_in(our_file) != clusters_in(their_file):
        raise Failure("answers differ: some rows are in other clusters")
    return Trial(Figure(ours.seconds, ours.peak_bytes), Figure(theirs.seconds, theirs.peak_bytes))


ROWS = [
    read_row(NINE_COLUMNS, "short", "5 decimals", 2),
    read_row(NINE_COLUMNS, "long", "17 digits", 1),
    read_row(EIGHT_COLUMNS, "quoted", "one column quoted text", 1),
    Row("read-workbook", f"Read a {WORKBOOK} workbook", measure_workbook, 10, "pandas"),
    Row("read-memory", "Peak memory in reading, less the file, over the numbers' size",
        measure_memory, 1.5, unit="times"),
    Row("read-scaling", f"Time to read {TEN_MILLION}, over that for a tenth of the rows",
        measure_scaling, 11, unit="times"),
    Row("assignments", f"A {NINE_COLUMNS} CSV to its assignments file, whole process",
        measure_assignments, 5, "Polars with scikit-learn"),
]
