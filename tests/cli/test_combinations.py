"""Options in seeded random combinations on small, awkward tables: the outputs must agree."""

import csv
import io
import json
import random
import statistics
import subprocess
from typing import Any

from program import KREEL, NO_DISPLAY, PATIENCE, ProgramTest

CASES = 80
FILES = "--table table.csv --assignments rows.csv --centres centres.csv --model model.json"
OPTIONS = ["--log all", "--log none", "--distance cosine", "--distance correlation", "--raw",
           "--missing mean", "--space pca", "--space full"]
METHODS = ["--method dbscan", "--method dbscan --eps 1 --min-rows 2", "-k 1", "-k 2", "-k 3",
           "--method gmm -k 2", "--method gmm -k 3 --covariance diagonal", "--method tree -k 3",
           "--method tree -k 2 --linkage single", "--method tree -k 3 --linkage genie"]


def awkward_rows(generator: random.Random) -> list[list[Any]]:
    """With a header. There may be one row, constant features, equal rows or a missing value."""
    kinds = [lambda group: generator.gauss(10 + 4 * group, 1), lambda group: 5,
             lambda group: generator.lognormvariate(group, 2),
             lambda group: generator.randrange(4)]
    columns = generator.choices(kinds, [3, 1, 2, 1], k=generator.choice([1, 2, 3, 5, 9]))
    count = generator.choice([1, 2, 4, 12, 30, 60])
    values: list[list[Any]] = [[column(row % 3) for column in columns] for row in range(count)]
    if generator.random() < 0.2:
        values = [list(values[row % 2]) for row in range(count)]
    if generator.random() < 0.3:
        generator.choice(values)[0] = "NA"
    names = ['a"b', "=1+1", "x,y", "<é>"]
    return [["name", *(f"f{i}" for i in range(len(columns)))],
            *([f"{generator.choice(names)}{i}", *row] for i, row in enumerate(values))]


def clusters_of(text: str) -> list[str]:
    return [row["cluster"] for row in csv.DictReader(io.StringIO(text))]


class Combinations(ProgramTest):
    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def check_files(self, report: Any) -> None:
        clusters = clusters_of(self.read("table.csv"))
        self.assertEqual(clusters_of(self.read("rows.csv")), clusters)
        self.assertEqual(clusters_of(self.kreel("apply model.json in.csv").stdout), clusters)
        self.assertEqual(report["result"]["sizes"],
                         [clusters.count(str(i + 1)) for i in range(report["k"])])
        self.assertEqual(report["result"]["centres_in_file_units"],
                         [list(map(float, row[1:])) for row in self.table("centres.csv")[1:]])
        distances = [float(row[-1]) for row in self.table("rows.csv")[1:] if row[-1]]
        self.assertClose([sum(d * d for d in distances)], [report["result"]["sse"] or 0], 1e-8)

    def check_profiles(self, report: Any) -> None:
        """A feature is called high only where the cluster's mean is above that of all rows."""
        header, *rows = self.table("table.csv")
        place = header.index("cluster")
        rows = [row for row in rows if row[place]]
        for cluster in report.get("clusters", []) if not report["input"]["filled_cells"] else []:
            own = [row for row in rows if row[place] == str(cluster["cluster"])]
            for i, contrast in enumerate(cluster["contrasts"] if own else []):
                column = header.index(report["input"]["features"][i])
                mean = statistics.fmean(float(row[column]) for row in own)
                overall = statistics.fmean(float(row[column]) for row in rows)
                self.assertClose([cluster["means"][i]], [mean])
                self.assertGreaterEqual(contrast * (mean - overall), -1e-9)

    def run_case(self, line: str) -> bool:
        """Whether the command succeeded, rather than being refused."""
        done = subprocess.run([KREEL, *line.split()], cwd=self.folder, env=NO_DISPLAY,
                              capture_output=True, encoding="utf-8", timeout=PATIENCE)
        self.assertIn(done.returncode, (0, 1, 2), done.stderr)
        self.assertNotRegex(done.stdout + done.stderr, r"(?i)\b(nan|inf)\b")
        if done.returncode != 0:
            self.assertEqual(self.files(), ["in.csv"], done.stderr)
            return False
        self.check_files(json.loads(done.stdout))
        self.check_profiles(json.loads(done.stdout))
        return True

    def test_the_outputs_of_a_command_agree_and_a_refusal_writes_nothing(self) -> None:
        successes = 0
        for seed in range(CASES):
            generator = random.Random(seed)
            for name in self.files():
                (self.folder / name).unlink()
            with open(self.folder / "in.csv", "w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(awkward_rows(generator))
            line = " ".join([generator.choice(["cluster", "cluster", "run"]), "in.csv --json",
                             "--id name --label none --header yes --rows all",
                             generator.choice(METHODS),
                             *generator.sample(OPTIONS, generator.randrange(3)), FILES])
            with self.subTest(seed=seed, line=line):
                successes += self.run_case(line)
        self.assertGreater(successes, CASES // 2)

    def test_a_cut_that_no_model_can_hold_writes_nothing(self) -> None:
        self.write("in.csv", "x,y\n1,2\n1,2\n3,4\n")
        self.refused(f"tree in.csv -k 3 {FILES}", "parts equal rows", 1)
        self.assertEqual(self.files(), ["in.csv"])

    def test_rows_in_proportion_are_not_parted_by_rounding(self) -> None:
        recipes = [(1, 2, 3), (3, 1, 1), (1, 5, 2)]
        rows = (",".join(str(part * size / 10) for part in recipes[size % 3])
                for size in range(1, 301))
        self.write("in.csv", "a,b,c\n" + "\n".join(rows))
        for distance in ("cosine", "correlation"):
            report = self.report(f"cluster in.csv --distance {distance}")
            self.assertEqual(report["result"]["sizes"], [100, 100, 100])

    def test_a_picture_does_not_replace_the_answer(self) -> None:
        self.write("in.csv", "x,y\n1,2\n1,3\n8,9\n")
        self.write("mine.svg", "1\n1\n2\n")
        self.refused("check in.csv --answer mine.svg -o mine.svg --force", "input", 1)
