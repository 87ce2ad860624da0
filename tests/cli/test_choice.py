"""What `kreel cluster` chooses when it is left to: columns, rows, scale, space, method and k."""

import math
import random

from program import ProgramTest

CORNERS = [(0, 0), (7, 1), (3, 7)]


class ChoiceTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(26)

    def write_rows(self, header, rows):
        lines = (",".join(f"{v:.6g}" if isinstance(v, float) else str(v) for v in row)
                 for row in rows)
        self.write("my.csv", "\n".join([header, *lines]) + "\n")

    def blob_rows(self, count=240):
        """Each with its class, and then two features."""
        return [["abc"[i % 3], *(self.random.gauss(middle, 1) for middle in CORNERS[i % 3])]
                for i in range(count)]

    def assert_found(self, line, k, least=0.97):
        report = self.report(f"cluster {line}")
        self.assertEqual(report["k"], k, line)
        self.assertGreaterEqual(report["result"]["adjusted_rand"], least, line)
        return report


class Methods(ChoiceTest):
    def test_each_sample_is_found_by_the_simplest_method_that_can(self):
        for name, k, method in [("blobs", 3, "kmeans"), ("blobs3d", 4, "kmeans"),
                                ("units", 2, "kmeans"), ("stretched", 3, "gmm"),
                                ("unequal", 3, "gmm"), ("plates", 3, "gmm"), ("moons", 2, "tree"),
                                ("rings", 2, "tree"), ("links", 2, "tree"),
                                ("outliers", 3, "dbscan")]:
            report = self.assert_found(f"sample:{name}", k, least=0.95)
            self.assertEqual(report["method"], method, name)

    def test_a_few_samples_in_each_of_several_groups_are_found_among_many_features(self):
        for k, width in [(3, 40), (4, 300), (5, 100), (6, 1000)]:
            means = [[self.random.gauss(0, 1.5) for _ in range(width)] for _ in range(k)]
            self.write_rows(",".join(["class", *(f"g{i}" for i in range(width))]),
                            [["abcdef"[i % k], *(self.random.gauss(m, 1) for m in means[i % k])]
                             for i in range(8 * k)])
            self.assert_found("my.csv", k)

    def test_the_figure_of_three_features_shows_the_third_unless_told_not_to(self):
        self.kreel("cluster sample:blobs3d -o box.svg")
        self.kreel("cluster sample:blobs3d -o flat.svg --view flat")
        self.assertNotIn("not shown", (self.folder / "box.svg").read_text("utf-8"))
        self.assertIn("z not shown", (self.folder / "flat.svg").read_text("utf-8"))

    def test_remarks_are_no_label_and_the_most_telling_text_is_described_first(self):
        self.write_rows("form,day,x,y,shop,remarks",
                        [["web", f"day {i % 40}", x, y, f"shop {kind}",
                          self.random.choice(["", "", "fine", "too long"])]
                         for i, (kind, x, y) in enumerate(self.blob_rows())])
        report = self.report("cluster my.csv")
        self.assertIsNone(report["result"]["purity"])
        self.assertEqual(report["clusters"][0]["mix"][0]["column"], "shop")

    def test_the_options_in_the_report_repeat_the_choice(self):
        for name in ("moons", "outliers", "stretched"):
            chosen = self.kreel(f"cluster sample:{name} --assignments -").stdout
            options = self.report(f"cluster sample:{name}")["choice"]["options"]
            self.assertIn(options, self.kreel(f"cluster sample:{name}").stdout)
            again = self.kreel(f"cluster sample:{name} {options} --assignments -").stdout
            self.assertEqual(again, chosen)

    def test_what_is_given_is_kept(self):
        told = self.assert_found("sample:rings -k 2", 2)
        self.assertEqual(told["choice"]["confidence"], "clear")
        self.assertEqual(self.report("cluster sample:blobs -k 5")["k"], 5)
        self.assertIn(self.report("cluster sample:blobs -k 4-6")["k"], (4, 5, 6))
        forced = self.report("cluster sample:rings --method kmeans")
        self.assertEqual(forced["method"], "kmeans")
        self.assertNotEqual(forced["choice"]["confidence"], "clear")
        self.assertIsNone(self.report("cluster sample:rings --method kmeans -k 2")["choice"])
        dense = self.report("cluster sample:rings --method dbscan")
        self.assertEqual(dense["choice"]["confidence"], "clear")
        self.assertIn("not standardised", self.report("cluster sample:units --raw")["description"])
        self.assertEqual(self.report("cluster sample:balloons -k 8")["method"], "kmeans")
        angles = self.report("cluster sample:blobs3d --distance cosine")["choice"]["options"]
        self.assertNotIn("--scale", angles)
        self.refused("run --method auto", "is for kreel cluster")

    def test_forty_clusters_are_all_counted(self):
        self.write_rows("class,x,y", [
            [f"c{i}", self.random.gauss(i % 8, 0.1), self.random.gauss(i // 8, 0.1)]
            for i in range(40) for _ in range(25)])
        self.assert_found("my.csv", 40)

    def test_wide_clusters_that_curve_are_found_on_a_map(self):
        rows = []
        for group in range(4):
            waves = [(self.random.uniform(1, 3), self.random.uniform(0, 7)) for _ in range(30)]
            for _ in range(120):
                time = self.random.uniform(0, 6)
                rows.append([f"g{group}", *(math.sin(pace * time + phase) +
                                            self.random.gauss(0, 0.3) for pace, phase in waves)])
        self.write_rows("class," + ",".join(f"f{i}" for i in range(30)), rows)
        report = self.report("cluster my.csv")
        self.assertIn("--space map", report["choice"]["options"])
        self.assertGreater(report["result"]["purity"], 0.95)
        self.assertEqual(report["choice"]["confidence"], "weak")
        self.assertNotIn("map", self.report("cluster my.csv --space full")["description"])

    def test_a_choice_made_on_a_sample_holds_for_all_the_rows(self):
        angles = [self.random.uniform(0, 2 * math.pi) for _ in range(30000)]
        self.write_rows("class,x,y", [
            ["ab"[i % 2], *(self.random.gauss((1 + i % 2) * wave(angle), 0.08)
                            for wave in (math.cos, math.sin))] for i, angle in enumerate(angles)])
        self.assert_found("my.csv", 2)

    def test_threads_change_nothing(self):
        lines = (f"cluster sample:unequal --json --threads {count}" for count in (1, 3))
        self.assertEqual(*(self.kreel(line).stdout for line in lines))


class SingleClouds(ChoiceTest):
    def test_no_cloud_is_taken_for_clusters(self):
        draw = self.random
        for name, make in {
            "line": lambda: [draw.gauss(0, 1)],
            "square": lambda: [draw.random(), draw.random()],
            "skewed": lambda: [draw.expovariate(1) for _ in range(3)],
            "tilted": lambda: [(t := draw.gauss(0, 3)), t + draw.gauss(0, 1), draw.gauss(-t, 1)],
            "ratings": lambda: [draw.randint(1, 5) for _ in range(3)],
            "flags": lambda: [draw.randint(0, 1) for _ in range(4)],
            "words": lambda: [draw.gauss(0, 1), draw.choice("pqr"), draw.choice("stuv")],
            "wide": lambda: [draw.gauss(0, 1) for _ in range(30)],
        }.items():
            rows = [make() for _ in range(400)]
            header = ",".join(f"v{i}" for i in range(len(rows[0])))
            self.write_rows(header, rows)
            report = self.report(f"cluster my.csv --label none -f {header}")
            self.assertEqual(report["choice"]["confidence"], "none", name)


class Columns(ChoiceTest):
    def test_years_flags_sums_and_ranks_are_described_and_not_clustered(self):
        rows = [[*row, row[1] + row[2], self.random.choice((2019, 2020, 2023)), i // 3 % 2]
                for i, row in enumerate(self.blob_rows())]
        order = sorted(row[1] for row in rows)
        self.write_rows("class,x,y,both,when,member,place",
                        [[*row, 1 + order.index(row[1])] for row in rows])
        report = self.assert_found("my.csv", 3)
        self.assertEqual(report["input"]["features"], ["x", "y"])
        self.assertEqual([part["column"] for part in report["clusters"][0]["unclustered"]],
                         ["both", "when", "member", "place"])
        self.assertEqual(len(self.report("cluster my.csv -f all")["input"]["features"]), 6)

    def test_a_text_column_weighs_as_one_feature(self):
        self.write_rows("class,x,y,region",
                        [[*row, self.random.choice("nesw")] for row in self.blob_rows()])
        line = "my.csv --label class -f x,y,region"
        self.assertClose([self.report(f"run {line} -k 1 --space full")["result"]["sse"]], [3 * 239])
        self.assert_found(line, 3)

    def test_sparse_columns_go_before_most_rows_do(self):
        self.write_rows("class,x,y,early", [[*row, "" if i % 5 else self.random.random()]
                                            for i, row in enumerate(self.blob_rows())])
        report = self.assert_found("my.csv", 3)
        self.assertEqual((report["input"]["features"], report["input"]["rows"]), (["x", "y"], 240))

    def test_a_mistyped_value_is_named_and_flattens_nothing(self):
        rows = self.blob_rows()
        rows[16][2] = 99999
        self.write_rows("class,x,y", rows)
        self.assertEqual(self.assert_found("my.csv", 3)["input"]["rows"], 239)
        self.assertIn('row 17 as a stray: its "y" of 99999', self.kreel("cluster my.csv").stderr)
        self.assertEqual(self.report("cluster my.csv --rows all")["input"]["rows"], 240)

    def test_a_small_far_cluster_is_no_stray(self):
        rows = [["near", self.random.gauss(0, 1), self.random.gauss(0, 1)] for _ in range(3000)]
        rows += [["far", self.random.gauss(500, 1), self.random.gauss(0, 1)] for _ in range(15)]
        self.write_rows("class,x,y", rows)
        self.assertEqual(self.report("cluster my.csv")["input"]["rows"], 3015)

    def test_features_in_one_unit_share_a_scale(self):
        """Standardised, each rare speck would be a cluster."""
        rows = [["ab"[i % 2], *(self.random.gauss(3 * (i % 2) * (j % 2), 1) for j in range(16)),
                 *(int(i == j) / 10 for j in range(4))] for i in range(200)]
        self.write_rows("class," + ",".join(f"p{j}" for j in range(20)), rows)
        self.assertIn("not standardised", self.assert_found("my.csv -f all", 2)["description"])

    def test_a_series_takes_logs_for_all_of_its_years_or_none(self):
        rows = [[math.exp(level * (0.3 + year / 20) + self.random.gauss(0, 0.1))
                 for year in range(20)] for level in (self.random.gauss(0, 1) for _ in range(200))]
        self.write_rows(",".join(f"y{year}" for year in range(20)), rows)
        self.assertEqual(len(self.report("cluster my.csv")["log"]), 20)

    def test_a_small_table_is_not_cut_to_pieces(self):
        self.write_rows("x,y,z", [[self.random.gauss(0, 1) for _ in range(3)] for _ in range(30)])
        self.assertLessEqual(self.report("cluster my.csv")["k"], 3)
