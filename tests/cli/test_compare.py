"""kreel compare, against the single runs that its panels stand for."""

import math
import random
from collections import Counter
from typing import Any

from program import SMALL, ProgramTest


def adjusted_rand(first: list[str], second: list[str]) -> float:
    def pairs(labels: Any) -> int:
        return sum(math.comb(size, 2) for size in Counter(labels).values())

    chance = pairs(first) * pairs(second) / math.comb(len(first), 2)
    return (pairs(zip(first, second)) - chance) / ((pairs(first) + pairs(second)) / 2 - chance)


class Compare(ProgramTest):
    def clusters(self, line: str) -> list[str]:
        self.kreel(f"run {line} --assignments out.csv --force")
        return [row[-2] for row in self.table("out.csv")[1:]]

    def test_many_rows_in_many_dimensions_are_sampled_and_that_is_said(self) -> None:
        generator = random.Random(1)
        self.write("many.csv", "a,b,c,d,e,f,g,h,i\n" + "".join(
            ",".join(f"{generator.gauss(40 * (row % 3 == axis % 3), 1):.2f}" for axis in range(9))
            + "\n" for row in range(30001)))
        line = "many.csv --method tree -k 3"
        done = self.kreel(f"cluster {line} --assignments out.csv --model model.json")
        self.assertIn("a sample of 10,000 rows", " ".join(done.stdout.split()))
        self.assertNotIn("a sample of", done.stderr)
        self.assertIn("a sample of 10,000 rows", self.kreel(f"cluster {line} --table -").stderr)
        labels = [row[-2] for row in self.table("out.csv")[1:]]
        self.assertEqual(adjusted_rand(labels, [str(row % 3) for row in range(30001)]), 1)
        self.kreel("apply model.json many.csv --table again.csv")
        self.assertEqual([row[-1] for row in self.table("again.csv")[1:]], labels)
        panel = self.report(f"compare {line} --vary scale")["panels"][0]
        self.assertEqual((panel["sample_rows"], sum(panel["sizes"])), (10000, 30001))

    def test_a_model_of_a_sample_gives_every_row_its_own_cluster(self) -> None:
        generator = random.Random(2)  # ratings, among which many distances tie
        self.write("many.csv", "a,b,c,d,e,f,g,h,i\n" + "".join(
            ",".join(str(generator.randint(1, 4)) for _ in range(9)) + "\n" for _ in range(30001)))
        for method in ("dbscan", "tree -k 5"):
            line = f"cluster many.csv --scale none --method {method} --model model.json --force"
            self.assertTrue(self.kreel(f"{line} --table -").stdout ==
                            self.kreel("apply model.json many.csv").stdout, method)

    def test_each_method_is_scored_with_its_noise_as_a_cluster(self) -> None:
        runs = ["-k 2 --best", "-k 2 --method gmm --init kmeans++ --best", "--method dbscan",
                *(f"-k 2 --method tree --linkage {name}" for name in ("ward", "single", "genie"))]
        labels = [self.clusters(f"sample:moons {run}") for run in runs]
        self.kreel("run sample:moons --table moons.csv")
        classes = [row[-2] for row in self.table("moons.csv")[1:]]
        report = self.report("compare sample:moons -k 2")
        self.assertEqual(len(report["panels"]), len(runs))
        for panel, own in zip(report["panels"], labels):
            self.assertEqual(panel["noise"], own.count("0"))
            self.assertClose([panel["adjusted_rand"], *panel["agreement"]],
                             [adjusted_rand(own, other) for other in [classes, *labels]])
        self.assertIn("Genie linkage", report["finding"])

    def test_without_classes_k_is_chosen_and_nothing_wins(self) -> None:
        self.write_blobs("my.csv", 150)
        report = self.report("compare my.csv")
        self.assertEqual((report["k"], report["k_chosen"]), (3, True))
        self.assertEqual({panel["adjusted_rand"] for panel in report["panels"]}, {None})
        text = self.kreel("compare my.csv").stdout
        self.assertIn("agree closely", text)
        self.assertNotIn("*", text)

    def test_k_is_the_number_of_classes_that_the_rows_have(self) -> None:
        self.assertIn("k = 2 (the number of classes)", self.kreel("compare sample:moons").stdout)
        self.assertEqual(self.report("compare sample:iris")["k"], 3)
        self.assertEqual(self.report("compare sample:outliers")["k"], 3)  # strays are no cluster
        self.assertEqual(self.report("compare sample:iris -k 2-5")["k"], 2)  # by a sweep
        self.write("my.csv", "x,y,class\n1,,lost\n" + "".join(
            f"{i},{i * i % 7},{'ab'[i % 2]}\n" for i in range(30)))
        self.assertEqual(self.report("compare my.csv")["k"], 2)

    def test_a_label_with_very_many_values_does_not_set_k(self) -> None:
        generator = random.Random(1)
        self.write("my.csv", "x,y,class\n" + "".join(
            f"{generator.gauss(i % 2 * 20, 1)},{generator.gauss(i % 2 * 20, 1)},c{i % 50}\n"
            for i in range(200)))
        self.assertIn("k = 2 (chosen by k-means)", self.kreel("compare my.csv").stdout)

    def test_seeds_are_counted_and_ranked_by_sse(self) -> None:
        options = "sample:iris -k 3 --space full --log none"
        ends = Counter(round(self.report(f"run {options} --seed {seed}")["result"]["sse"], 6)
                       for seed in range(12))
        ranked = sorted(ends.items())
        self.assertGreater(len(ranked), 2)
        panels = self.report(f"compare {options} --vary seed")["panels"]
        self.assertEqual([(round(panel["sse"], 6), panel["starts"]) for panel in panels], ranked)

    def test_clusters_that_match_share_a_colour(self) -> None:
        generator = random.Random(1)
        sizes = {0: 20, 30: 40, 70: 60}
        self.write("my.csv", "x,y\n" + "".join(
            f"{generator.gauss(x, 1)},{generator.gauss(x % 70, 1)}\n"
            for x, size in sizes.items() for _ in range(size)))
        panels = self.report("compare my.csv -k 3")["panels"]
        first, *others = (dict(zip(panel["sizes"], panel["colours"])) for panel in panels[:2]
                          + panels[3:5])
        self.assertEqual(sorted(first), [20, 40, 60])
        self.assertEqual(others, [first] * 3)

    def test_k_scale_and_linkage_vary(self) -> None:
        def titles(options: str) -> list[str]:
            return [panel["title"] for panel in self.report(f"compare {options}")["panels"]]

        self.assertEqual(titles("sample:iris --vary k -k 2,5"), ["k = 2", "k = 5"])
        self.assertEqual(titles("sample:iris --vary k -k 6"), [f"k = {k}" for k in range(4, 10)])
        self.assertEqual(len(titles("sample:iris --vary linkage -k 3")), 7)
        panels = self.report("compare sample:iris --vary scale -k 3")["panels"]
        self.assertAlmostEqual(panels[0]["sse"], 78.85, delta=0.1)  # the published optimum
        cosine = self.report("run sample:iris -k 3 --space full --distance cosine --best")
        self.assertClose([panels[-2]["sse"]], [cosine["result"]["sse"]])

    def test_the_finding_names_the_closest_whatever_its_number(self) -> None:
        text = self.kreel("compare sample:unequal --method dbscan --vary scale").stdout
        self.assertIn("Closest to the classes: The file's units (adjusted Rand 0.94).", text)

    def test_a_panel_that_fails_says_so_and_the_rest_go_on(self) -> None:
        self.write("my.csv", "x,y\n" + "0,0\n1,3\n5,4\n" * 4)
        panels = self.report("compare my.csv --vary k -k 2-4")["panels"]
        self.assertEqual([panel["failure"] is None for panel in panels], [True, True, False])
        text = self.kreel("compare my.csv --vary k -k 2-4 -o k.svg").stdout
        self.assertIn("k = 4 has no result", text)
        self.assertIn("distinct", (self.folder / "k.svg").read_text("utf-8"))
        self.refused("compare my.csv --vary k -k 4,5", "only 3 distinct rows", 1)

    def test_what_cannot_vary_is_refused(self) -> None:
        self.refused("compare --vary seed --method dbscan", "no seed to vary")
        self.refused("compare --vary k -k 1-30", "at most 20")
        self.refused("compare --vary linkage --seed 3", "no effect")

    def test_a_film_is_the_same_on_any_threads(self) -> None:
        for threads in (1, 3):
            self.kreel(f"compare sample:iris -k 3 {SMALL} --codec mjpeg --threads {threads} "
                       f"-o {threads}.avi")
        self.assertEqual((self.folder / "1.avi").read_bytes(), (self.folder / "3.avi").read_bytes())
        self.kreel("compare sample:iris -k 3 -o out")
        self.assertEqual(self.files(), ["1.avi", "3.avi", "out/compare.png"])
