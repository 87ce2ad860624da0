"""The worked example: its tables are the ones that a pencil gives."""

import itertools
import math
import re
import statistics
from xml.etree import ElementTree

from program import SLASH, ProgramTest

POINTS = {"A1": (2, 10), "A2": (2, 5), "A3": (8, 4), "A4": (5, 8), "A5": (7, 5), "A6": (6, 4),
          "A7": (1, 2), "A8": (4, 9)}
RUN = "exam.csv --raw --init-rows A1,A4,A7"

Point = tuple[float, ...]


def mean(names: list[str]) -> Point:
    return tuple(statistics.mean(POINTS[name][axis] for name in names) for axis in (0, 1))


def tables(trace: str, title: str) -> list[list[list[str]]]:
    """Each table of that title, as rows of cells."""
    return [[re.split(r"\s{2,}", line.strip()) for line in block.splitlines()[1:]]
            for block in trace.split("\n\n") if block.startswith(title)]


def linked(linkage: str, one: list[str], other: list[str], middles: dict[str, Point]) -> float:
    """From each linkage's definition. `middles` are the median linkage's centres."""
    pairs = [math.dist(POINTS[a], POINTS[b]) for a in one for b in other]
    apart = math.dist(mean(one), mean(other))
    return {"single": min(pairs), "genie": min(pairs), "complete": max(pairs),
            "average": statistics.mean(pairs), "centroid": apart,
            "median": math.dist(middles[one[0]], middles[other[0]]),
            "ward": apart * math.sqrt(2 * len(pairs) / (len(one) + len(other)))}[linkage]


class Worked(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        # A row that is left out comes first, so that a row's place in the file matters.
        self.write("exam.csv", "name,x,y\ngap,,3\n" + "".join(
            f"{name},{x},{y}\n" for name, (x, y) in POINTS.items()))

    def drawn(self, line: str) -> list[str]:
        self.kreel(f"{line} -o frame.svg --force")
        texts = ElementTree.parse(self.folder / "frame.svg").iterfind(".//{*}text")
        return ["".join(text.itertext()) for text in texts]

    def test_k_means_lists_every_distance_and_sum(self) -> None:
        trace = self.kreel(f"run {RUN} --trace").stdout
        distances, means = tables(trace, "Distance to"), tables(trace, "The mean")
        self.assertEqual((len(distances), len(means)), (4, 4))
        centres: list[Point] = [POINTS[name] for name in ("A1", "A4", "A7")]
        for table in distances:
            members: list[list[str]] = [[], [], []]
            for (name, point), row in zip(POINTS.items(), table[2:]):
                lengths = [math.dist(point, centre) for centre in centres]
                members[lengths.index(min(lengths))].append(name)
                self.assertEqual(row, [name, str(point), *(
                    f"{length:.2f}{'*' * (length == min(lengths))}" for length in lengths)])
            centres = [mean(names) for names in members]
        self.assertEqual(distances[1][1], ["(2, 10)", "(6, 6)", "(1.5, 3.5)"])
        self.assertEqual(distances[1][-1],
                         ["Sum of squares: 0 + 2.5 + 8 + 5 + 2 + 4 + 2.5 + 5 = 29"])
        self.assertEqual(means[2][:3], [["centre 1", "A1,A4,A8"], ["x = (2 + 5 + 4) / 3 = 3.667"],
                                        ["y = (10 + 8 + 9) / 3 = 9"]])

    def test_a_trees_matrix_shrinks_by_each_linkages_definition(self) -> None:
        for linkage in "single", "complete", "average", "centroid", "median", "ward", "genie":
            line = f"tree exam.csv --raw --linkage {linkage}"
            matrices = tables(self.kreel(f"{line} --trace").stdout, "Distance between")
            self.assertEqual([len(matrix) for matrix in matrices], list(range(8, 1, -1)))
            middles: dict[str, Point] = dict(POINTS)
            for matrix, merge in zip(matrices, self.report(line)["merges"]):
                marked = []
                for row in matrix[1:]:
                    for heading, cell in zip(matrix[0], row[1:]):
                        one, other = row[0].split(","), heading.split(",")
                        self.assertAlmostEqual(float(cell.rstrip("*")), delta=0.00501, msg=linkage,
                                               second=linked(linkage, one, other, middles))
                        marked += [(one, other, cell)] * cell.endswith("*")
                [(one, other, cell)] = marked
                self.assertEqual(cell, f"{merge[2]:.2f}*")
                middle = tuple((a + b) / 2 for a, b in zip(middles[one[0]], middles[other[0]]))
                middles.update(dict.fromkeys(one + other, middle))

    def test_the_frames_show_the_traces_tables(self) -> None:
        run = self.kreel(f"run {RUN} --trace").stdout
        tree = self.kreel("tree exam.csv --raw --trace").stdout
        for line, table in ((f"export {RUN} --iteration 2 --phase assign",
                             tables(run, "Distance to")[1]),
                            (f"export {RUN} --iteration 3", tables(run, "The mean")[2]),
                            ("tree exam.csv --raw --iteration 4", tables(tree, "Distance b")[3])):
            cells = [cell.removeprefix("centre ").rstrip("*") for cell in itertools.chain(*table)]
            self.assertIn("|".join(cells), "|".join(self.drawn(line)))
        self.assertNotIn("3.61", self.drawn(f"export {RUN} --phase seeds"))
        self.assertNotIn("3.61", self.drawn(f"export {RUN} --iteration 1 --phase assign --bare"))

    def test_scaled_numbers_say_so(self) -> None:
        self.assertIn("centre, after scaling", self.kreel("run exam.csv --trace").stdout)
        self.assertNotIn("scaling", self.kreel(f"run {RUN} --trace").stdout)

    def test_long_names_and_large_or_small_numbers_stay_short(self) -> None:
        for size, cell in (5000, "10000*"), (0.005, "0.0100*"):
            self.write("wide.csv", "name,x\n" + "".join(
                f"{name * 10},{x * size}\n" for name, x in zip("abcd", (0, 1, 3, 9))))
            trace = self.kreel("tree wide.csv --raw --linkage single --trace").stdout
            self.assertEqual(tables(trace, "Distance between")[1][:2],
                             [["a" * 10 + " +1", "c" * 10], ["c" * 10, cell]])

    def test_larger_tables_and_the_lab_have_none(self) -> None:
        for rows, worked in (12, True), (13, False):
            self.write_blobs("blobs.csv", rows)
            self.assertEqual("Distance to" in self.kreel("run blobs.csv --trace").stdout, worked)
        for command in "run", "tree":
            self.assertNotIn("Distance", self.kreel(f"{command} data/small.points --trace").stdout)

    def test_initial_rows_go_by_name_or_number(self) -> None:
        by_number = self.report("run exam.csv --raw --init-rows 2,5,8")
        for rows in "A1,A4,A7", "'a1, 5, A7'":
            self.assertEqual(self.report(f"run exam.csv --raw --init-rows {rows}"), by_number)
        self.refused("run exam.csv --init-rows A1,A9", "A9")
        self.refused("run exam.csv --init-rows A1,gap", "left out")
        self.refused("run exam.csv --init-rows A1,", "--init-rows")
        self.refused("run exam.csv -k 3 --init-rows A1,A2", "names 2 rows")


class EveryIteration(ProgramTest):
    def assertStills(self, line: str, options: str, stills: dict[str, str]) -> None:
        """`stills` has the ending of each name, in order, and the options that draw it alone."""
        line += " --size 320x180 --force"
        paths = self.kreel(f"{line} --iteration all {options}").stdout.splitlines()
        self.assertEqual([path.split("_step_")[1] for path in paths], list(stills))
        self.assertEqual(paths, sorted(paths))
        for path, moment in zip(paths, stills.values()):
            self.kreel(f"{line} {moment} -o one.png")
            self.assertTrue((self.folder / path.replace(SLASH, "/")).read_bytes() ==
                            (self.folder / "one.png").read_bytes(), path)

    def test_each_half_step_is_the_still_of_that_phase(self) -> None:
        line = "export data/small.points --raw --init-rows 7,4,8"
        halves = {f"{step}_{half}.png": f"--iteration {step} --phase {half}"
                  for step in (1, 2, 3) for half in ("assign", "move")}
        self.assertStills(line, "-o all", {"0_seeds.png": "--phase seeds", **halves})
        self.assertStills(line, "--phase move",
                          {name: moment for name, moment in halves.items() if "move" in name})

    def test_merges_are_numbered_to_sort(self) -> None:
        self.write_blobs("few.csv", 11)
        self.assertStills("export few.csv --method tree", "-o merges",
                          {f"{step:02}.png": f"--iteration {step}" for step in range(1, 11)})

    def test_nothing_is_written_unless_all_can_be(self) -> None:
        self.refused("export --iteration all -o one.png", "folder")
        self.write_blobs("many.csv", 1002)
        self.refused("tree many.csv --iteration all -o merges", "at most 1,000", 1)
        self.write("K_2_F_all_step_09_move.png", "mine")
        self.refused("export --iteration all", "exists", 1)
        self.assertEqual(self.files(), ["K_2_F_all_step_09_move.png", "many.csv"])
