"""kreel check, on the answers of an independent program."""

import math
import random
import re
from typing import Any

from program import ProgramTest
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
        self.assertRegex(text, rf"\n +101 +{labels[100]} +[\d.]+ +{(labels[100] - 2) % K} ")
        words = re.findall(r">([^<>]+)</text>", (self.folder / "mine.svg").read_text("utf-8"))
        self.assertIn("234", words)
        self.assertTrue(any(word.startswith("3 rows differ") for word in words), words)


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

    def test_what_is_no_answer_is_refused(self) -> None:
        self.refused("check", "needs --answer")
        self.refused("check - --answer -", "both")
        self.refused("check --answer none.txt", "none.txt", 1)
        for text, words in (("0\n1\n" * 50, "each of the 240 rows"), ("", "mine.txt"),
                            ("1.5,2.5,3.5\nnan,nan,nan\n0.5,1,2\n", "centre 2 lacks a value")):
            self.write("mine.txt", text)
            self.refused("check rows.csv --answer mine.txt", words, 1)
