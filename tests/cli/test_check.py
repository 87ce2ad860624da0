"""kreel check, on the answers of an independent program."""

import csv
import math
import random
import re
from statistics import variance
from typing import Any

from program import SLASH, ProgramTest
from student import Result, Rows, columns, means, solve

K = 5
GENERATORS = ["rng-numpy", "rng-python"]
SLIPS = ["rows-off-by-one", "ddof", "no-scaling", "variance", "no-pca", "smallest-components", "l1",
         "label-as-feature", "first-row-lost", "stopped-early"]


def lines(rows: Any, form: str = "{}", separator: str = ",") -> str:
    return "".join(separator.join(map(form.format, row)) + "\n" for row in rows)


def listed(labels: list[int]) -> str:
    return lines([label] for label in labels)


class CheckTest(ProgramTest):
    def setUp(self) -> None:
        """One cloud with no clusters in it, so that every slip gives a result of its own."""
        super().setUp()
        generator = random.Random(5)
        self.data: Rows = []
        for _ in range(240):
            shared = generator.gauss(0, 0.7)
            self.data.append([generator.choice([-1, 1]), *(
                round(10 * i + (1 + i) * (shared + generator.gauss(0, 1)), 4) for i in range(5))])
        self.write("rows.csv", "class,a,b,c,d,e\n" + lines(self.data))

    def check(self, answer: str, options: str = "") -> Any:
        self.write("mine.txt", answer)
        return self.report(f"check rows.csv --answer mine.txt {options}")

    def assertVerdict(self, answer: str, verdict: str, causes: Any = (), options: str = "") -> None:
        report = self.check(answer, options)
        self.assertEqual((report["verdict"], sorted(report["causes"])), (verdict, sorted(causes)))


class Causes(CheckTest):
    def test_each_cause_is_found_from_centres_and_from_clusters(self) -> None:
        for cause in GENERATORS + SLIPS:
            with self.subTest(cause=cause):
                result = solve(self.data, K, {cause})
                self.assertVerdict(lines(means(result.points, result.labels), "{:.6f}"), "variant",
                                   [cause])
                if cause == "ddof":  # which moves no row to another cluster
                    self.assertVerdict(listed(result.labels), "same")
                else:
                    self.assertVerdict(listed(result.labels), "variant", [cause])

    def test_two_slips_are_found_beside_the_generator(self) -> None:
        for causes in ({"rng-numpy", "ddof", "no-pca"}, {"rng-python", "l1", "stopped-early"},
                       {"variance", "smallest-components"}, {"first-row-lost", "no-scaling"},
                       {"rng-numpy", "label-as-feature", "rows-off-by-one"}):
            with self.subTest(causes=causes):
                result = solve(self.data, K, causes)
                self.assertVerdict(lines(means(result.standard, result.labels), "{:.6f}"),
                                   "variant", causes)

    def test_three_slips_are_not_guessed_at(self) -> None:
        result = solve(self.data, K, {"variance", "l1", "stopped-early"})
        self.assertVerdict(listed(result.labels), "wrong")

    def test_the_options_say_what_is_right(self) -> None:
        answer = listed(solve(self.data, K, {"rng-numpy", "no-pca"}).labels)
        self.assertVerdict(answer, "same", options="--rng numpy --space full")
        self.assertVerdict(answer, "variant", ["no-pca"], "--rng numpy")
        self.assertVerdict(answer, "wrong", options="-k 4")

    def test_an_early_stop_is_dated_and_has_a_remedy(self) -> None:
        report = self.check(listed(solve(self.data, K, {"stopped-early"}).labels))
        self.assertEqual(report["stopped_at"], 2)
        text = self.kreel("check rows.csv --answer mine.txt").stdout
        self.assertIn("Your result is that of iteration 2, of", text)
        self.assertIn("Go on until", text)


class Verdicts(CheckTest):
    def test_another_start_is_told_from_a_fault(self) -> None:
        start = [3, 50, 97, 140, 201]
        result = solve(self.data, K, set(), start)
        centres = means(result.points, result.labels)
        for answer in (listed(result.labels), lines(centres, "{:.2f}"),
                       lines(means(result.values, result.labels))):
            self.assertVerdict(answer, "other-start")
        rows = ",".join(str(row + 1) for row in start)
        self.assertVerdict(listed(result.labels), "same", options=f"--init-rows {rows}")

    def test_a_right_program_is_not_blamed_for_a_common_minimum(self) -> None:
        by_chance = 0
        for first in range(0, 60, 3):
            labels = solve(self.data, 3, set(), [first, first + 1, first + 2]).labels
            report = self.check(listed(labels))
            self.assertEqual(report["may_be_right"], bool(set(report["causes"]) - set(GENERATORS)))
            by_chance += report["may_be_right"]
        self.assertGreater(by_chance, 0)

    def test_a_result_that_no_right_program_gives_is_blamed(self) -> None:
        report = self.check(listed(solve(self.data, K, {"no-scaling"}).labels))
        self.assertEqual((report["causes"], report["may_be_right"]), (["no-scaling"], False))

    def test_a_centre_is_held_to_the_digits_given(self) -> None:
        result = solve(self.data, K, set())
        centres = means(result.points, result.labels)
        centres[2][1] += 2e-6
        self.assertVerdict(lines(centres, "{:.7f}"), "wrong")
        self.assertVerdict(lines(centres, "{:.3f}"), "same")

    def test_the_rows_nearer_to_another_centre_are_named_and_drawn(self) -> None:
        result = solve(self.data, K, set())
        labels = result.labels
        for row in (7, 100, 233):
            labels[row] = (labels[row] + 2) % K
        centres = means(result.points, labels)
        strays = [row + 1 for row, point in enumerate(result.points)
                  if min(range(K), key=lambda c: math.dist(point, centres[c])) != labels[row]]
        report = self.check(listed(labels))
        self.assertEqual((report["verdict"], report["stray_rows"], report["differing_rows"]),
                         ("wrong", strays, 3))
        self.assertLessEqual({8, 101, 234}, set(strays))
        text = self.kreel("check rows.csv --answer mine.txt -o mine.svg").stdout
        self.assertRegex(text, rf"another mean:\n  {', '.join(map(str, strays))}\n")
        words = re.findall(r">([^<>]+)</text>", (self.folder / "mine.svg").read_text("utf-8"))
        self.assertIn("234", words)
        self.assertTrue(any(word.startswith("3 rows differ") for word in words), words)

    def test_one_cluster_is_wrong_unless_it_is_asked_for(self) -> None:
        self.assertVerdict(listed([0] * len(self.data)), "wrong")
        self.assertVerdict(listed([0] * len(self.data)), "same", options="-k 1")

    def test_another_generator_is_first_said_to_be_right(self) -> None:
        report = self.check(listed(solve(self.data, K, {"rng-numpy"}).labels))
        self.assertEqual((report["right"], report["differing_rows"]), (True, 0))
        text = self.kreel("check rows.csv --answer mine.txt").stdout
        self.assertIn("Your answer is right", text)
        self.assertNotIn("another cluster", text)

    def test_an_unknown_slip_is_not_laid_on_k_means(self) -> None:
        result = solve(self.data, K, set())
        self.check(listed(result.labels[::-1]))
        text = self.kreel("check rows.csv --answer mine.txt").stdout
        self.assertIn("cannot tell", text)
        self.assertNotIn("nearer", text)
        figures = [[abs(float(word)) for word in line.split(":")[1].split()]
                   for line in text.splitlines() if line.startswith(("  First row", "  Largest"))]
        wanted = [result.standard[0], list(map(variance, columns(result.points))), result.points[0]]
        self.assertEqual(figures, [[round(abs(value), 4) for value in line] for line in wanted])


class Checkpoints(CheckTest):
    def assertStage(self, answer: str, stage: str, verdict: str, words: str = "") -> None:
        report = self.check(answer)
        self.assertEqual((report["stage"], report["verdict"]), (stage, verdict))
        text = self.kreel("check rows.csv --answer mine.txt").stdout
        self.assertIn(words, " ".join(text.split()))

    def test_either_ddof_sign_and_order_is_right(self) -> None:
        for slips in (set(), {"ddof"}):
            result = solve(self.data, 2, slips)
            self.assertStage(lines(result.standard), "scaling", "same")
            numbered = lines([i, *row] for i, row in enumerate(result.standard))
            self.assertStage(",0,1,2,3,4\n" + numbered, "scaling", "same")
            self.assertStage(lines(result.points, "{:.2f}"), "pca", "same")
            self.assertStage(lines([z, -y, x] for x, y, z in result.points), "pca", "same")
            self.assertStage(lines([*row, 0.5, 0.5] for row in result.points), "pca", "same")
        self.refused("check rows.csv --answer mine.txt -o mine.png", "no clusters to draw")

    def test_the_stage_and_the_first_place_that_differ_are_named(self) -> None:
        right = solve(self.data, 2, set())
        for rows, stage, words in (
                (solve(self.data, 2, {"variance"}).standard, "scaling", "row 1, column 1"),
                ([[-value for value in row] for row in right.standard], "scaling", "column 1"),
                ([row[1:] for row in right.standard], "scaling", "rows of 4 numbers"),
                (right.standard[1:], "scaling", "239 rows"),
                (right.standard[:99] + right.standard[:98:-1], "scaling", "row 100,"),
                ([[x, z, y] for x, y, z in right.points], "pca", "column 2"),
                ([row[:2] for row in right.points], "pca", "rows of 2 numbers")):
            self.assertStage(lines(rows), stage, "wrong", words)


class Marking(CheckTest):
    def test_a_folder_gives_a_line_for_each_file(self) -> None:
        (self.folder / "class/dana").mkdir(parents=True)
        for name, slips in (("anna.csv", set()), ("ben, jr.txt", {"rng-numpy"}),
                            ("dana/k.csv", {"no-pca"})):
            self.write(f"class/{name}", listed(solve(self.data, K, slips).labels))
        self.write("class/=1+1", "I could not\x1b[2J do it\n")
        self.write("class/.DS_Store", "")
        text = self.kreel("check rows.csv --answer class").stdout
        self.assertNotIn("\x1b", text)
        table = list(csv.reader(text.splitlines()))
        self.assertEqual([line[:4] for line in table], [
            ["file", "right", "verdict", "causes"], ["'=1+1", "no", "unreadable", ""],
            ["anna.csv", "yes", "same", ""], ["ben, jr.txt", "yes", "variant", "rng-numpy"],
            [f"dana{SLASH}k.csv", "no", "variant", "no-pca"]])
        self.assertIn("You cluster all the features", table[-1][4])
        self.refused("check rows.csv --answer class --json", "one answer")

    def test_a_second_answer_is_not_dropped(self) -> None:
        self.refused("check rows.csv --answer a.csv --answer b.csv", "name a folder")


class Forms(CheckTest):
    def assertAll(self, answers: list[str], verdict: str = "same", causes: Any = ()) -> None:
        for answer in answers:
            with self.subTest(answer=answer[:60]):
                self.assertVerdict(answer, verdict, causes)

    def test_clusters_as_people_save_them(self) -> None:
        labels = solve(self.data, K, set()).labels
        numbered = list(enumerate(labels))
        self.assertAll([
            listed([10 * (K - label) for label in labels]),
            lines(([label] for label in labels), "{:.18e}"),
            lines([labels], separator=" "),
            f"{labels}\n",
            f"array({labels}, dtype=int32)\n",
            "[" + ", ".join(f"np.int64({label})" for label in labels) + "]",
            lines([label, row[0]] for row, label in zip(self.data, labels)),
            "pred,y\n" + lines([label, i % 3] for i, label in numbered),
            "0\n" + listed(labels),
            ",0\n" + lines(numbered),
            "\ufeffcluster\r\n" + listed(labels).replace("\n", "\r\n"),
            "row,cluster\n" + lines(sorted(numbered, key=lambda pair: pair[1])),
            lines([*row, label] for row, label in zip(self.data, labels)),
        ])

    def test_the_column_that_was_read_is_named(self) -> None:
        labels = solve(self.data, K, set()).labels
        self.write("mine.csv", "mine,y\n" + lines(zip(labels, (row[0] for row in self.data))))
        self.assertIn('from column 1 "mine"', self.kreel("check rows.csv --answer mine.csv").stdout)

    def test_a_lost_row_is_found_under_the_header_of_pandas(self) -> None:
        labels = solve(self.data, K, {"first-row-lost"}).labels
        self.assertAll(["0\n" + listed(labels), ",0\n" + lines(enumerate(labels))], "variant",
                       ["first-row-lost"])

    def test_centres_as_people_save_them(self) -> None:
        result: Result = solve(self.data, K, set())
        centres = means(result.points, result.labels)
        self.assertAll([
            lines(centres[::-1], "{:.4g}", "\t"),
            lines(([-x, y, -z] for x, y, z in centres), "{:10.4f}", ""),
            lines(centre[::-1] for centre in centres),
            lines(centres, "{:.5f}", ";").replace(".", ","),
            f"{centres}\n",
            f"array({centres})".replace("], ", "],\n       "),
            "[" + ", ".join(f"array({centre})" for centre in centres) + "]",
            "[" + "\n ".join(f"[{lines([c], '{: .8f}', ' ').rstrip()}]" for c in centres) + "]\n",
            ",0,1,2\n" + lines([i, *centre] for i, centre in enumerate(centres)),
            lines(means(result.standard, result.labels), "{:.3f}"),
            lines(means(result.values, result.labels), "{:.2f}"),
        ])
        self.assertVerdict(lines(columns(centres)), "same", options=f"-k {K}")

    def test_kreels_own_files_are_right_when_rows_are_left_out(self) -> None:
        self.write("gaps.csv", "class,a,b,c,d,e\n1,2,,3,4,5\n" + lines(self.data))
        self.kreel("run gaps.csv -k 3 --assignments a.csv --centres c.csv --table t.csv")
        for name in ("a.csv", "c.csv", "t.csv"):
            self.assertEqual(self.report(f"check gaps.csv --answer {name}")["verdict"], "same")

    def test_kreels_own_centres_are_right_with_a_column_of_text(self) -> None:
        sites = ("hill", "port", "town")
        self.write("sites.csv", "a,b,site\n" + lines([*row[1:3], sites[i % 3]]
                                                     for i, row in enumerate(self.data)))
        data = "sites.csv --label none -f a,b,site --space full"
        self.kreel(f"run {data} -k 3 --centres c.csv")
        self.assertEqual(self.report(f"check {data} --answer c.csv")["verdict"], "same")

    def test_what_is_no_answer_is_refused(self) -> None:
        self.refused("check", "needs --answer")
        self.refused("check - --answer -", "both")
        self.refused("check --answer none.txt", "none.txt", 1)
        for text, words in (("0\n1\n" * 50, "each of the 240 rows"), ("", "mine.txt"),
                            ("1.5,2.5,3.5\nnan,nan,nan\n0.5,1,2\n", "centre 2 lacks a value")):
            self.write("mine.txt", text)
            self.refused("check rows.csv --answer mine.txt", words, 1)
