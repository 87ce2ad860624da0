"""--method: the reports and files of mixtures and DBSCAN, and the options that each heeds."""

import math
import random
import statistics

from program import SMALL, ProgramTest

# With eps = 1 and three rows: b and c are core, a and d their border, f to h a cluster with core g,
# and e is noise.
LINE = "name,x\na,0\nb,1\nc,2\nd,3\ne,6\nf,10\ng,11\nh,12\n"
BY_HAND = "line.csv --raw --method dbscan --eps 1 --min-rows 3"


class Choosing(ProgramTest):
    def test_an_option_that_the_method_does_not_heed_is_refused(self) -> None:
        for line, words in {
            "run --eps 1": "--eps has no effect without --method dbscan",
            "run --method gmm --min-rows 3": "without --method dbscan",
            "export --covariance diagonal": "without --method gmm",
            "run --method dbscan -k 3": "-k has no effect",
            "run --method dbscan --seed 1": "without --method kmeans or gmm",
            "run --method tree --best": "without --method kmeans or gmm",
            "sweep --method tree --tol 1": "without --method kmeans or gmm",
            "sweep --method dbscan": "no k to try",
            "run --method gmm --linkage ward": "--method tree",
            "run --method gm": "did you mean gmm?",
            "run --method dbscan --eps -1": "negative",
            "run --method dbscan --min-rows 0": "from 1",
        }.items():
            self.refused(line, words)

    def test_a_tree_is_the_same_by_either_command(self) -> None:
        options = "data/clumps.points -k 3 --linkage ward"
        self.assertEqual(self.report(f"run --method tree {options}"),
                         self.report(f"tree {options}"))

    def test_each_method_but_k_means_adds_its_name_to_a_file(self) -> None:
        for method in "kmeans -k 3", "gmm -k 2,3", "dbscan", "tree -k 3":
            self.kreel(f"export data/small.points -f 1,2 {SMALL} --method {method}")
        self.assertEqual(self.files(), ["F_1_2_dbscan.avi", "K_2_F_1_2_gmm.avi", "K_3_F_1_2.avi",
                                        "K_3_F_1_2_gmm.avi", "K_3_F_1_2_tree.avi"])

    def test_threads_change_nothing(self) -> None:
        self.write_blobs("blobs.csv", 30000)
        for method in "gmm -k 3 --best", "dbscan":
            one, three = (self.kreel(f"run blobs.csv --json --threads {threads} --method {method}")
                          for threads in (1, 3))
            self.assertEqual(one.stdout, three.stdout)


class Mixture(ProgramTest):
    def test_one_bell_has_the_textbook_likelihood(self) -> None:
        values = [1.0, 2.0, 4.0, 8.0, 9.0]
        self.write("x.csv", "x\n" + "".join(f"{value}\n" for value in values))
        variance = statistics.pvariance(values) + 1e-6 * statistics.variance(values)
        bell = statistics.NormalDist(statistics.mean(values), math.sqrt(variance))
        total = sum(math.log(bell.pdf(value)) for value in values)
        report = self.report("run x.csv --raw --method gmm -k 1")
        component, = report["components"]
        self.assertClose([component["weight"], *component["mean"], *component["covariance"][0]],
                         [1, bell.mean, variance])
        self.assertClose([report["result"]["log_likelihood"], report["result"]["bic"]],
                         [total / 5, 2 * math.log(5) - 2 * total])
        self.assertRegex(self.kreel("run x.csv --raw --method gmm -k 1 --trace").stdout,
                         r"mean +4\.8\d*\n +covariance +10\.16")

    def test_it_starts_where_k_means_does(self) -> None:
        for start in "", "--seed 4 --rng numpy", "--init kmeans++", "--init-rows 5,1":
            self.assertEqual(self.report(f"run --method gmm {start}")["initial_rows"],
                             self.report(f"run {start}")["initial_rows"])

    def test_the_rows_that_it_reports_give_the_same_run(self) -> None:
        report = self.report("run --method gmm -k 5 --restarts 6")
        rows = ",".join(map(str, report["initial_rows"]))
        self.assertEqual(self.report(f"run --method gmm --init-rows {rows}"), report)

    def test_it_stops_by_its_own_tolerance_in_any_units(self) -> None:
        for options, tolerance in ("", 1e-6), ("--scale none", 1e-6), ("--tol 0.01", 0.01):
            steps = self.report(f"run --method gmm {options}")["iterations"]
            first, second, last = (step["log_likelihood"] for step in steps[-3:])
            self.assertLess(last - second, tolerance)
            self.assertGreaterEqual(second - first, tolerance)

    def test_the_best_fit_escapes_a_bad_start(self) -> None:
        self.write("x.csv", "x\n" + "".join(f"{100 * (i // 10) + i % 10}\n" for i in range(40)))
        line = "run x.csv --method gmm --init-rows 1,5,10,25"
        self.assertNotEqual(self.report(line)["result"]["sizes"], [10] * 4)
        self.assertEqual(self.report(f"{line} --best")["result"]["sizes"], [10] * 4)

    def test_bells_with_one_mean_are_found_and_are_stable(self) -> None:
        draw = random.Random(1)
        rows = [(draw.gauss(0, spread), draw.gauss(0, spread), f"c{spread}")
                for spread in (1, 30) * 300]
        self.write("x.csv", "x,y,class\n" + "".join(f"{x},{y},{name}\n" for x, y, name in rows))
        report = self.report("cluster x.csv --method gmm")
        self.assertEqual(report["k"], 2)
        self.assertGreater(report["result"]["adjusted_rand"], 0.95)
        self.assertGreater(min(cluster["jaccard"] for cluster in report["clusters"]), 0.95)

    def test_a_collapse_is_said_and_leaves_finite_numbers(self) -> None:
        for rows, words in {
            "0,0\n0,0\n0,0\n0,0\n5,6\n6,8\n8,5\n7,7\n": "cluster 1 collapsed onto equal rows",
            "0,0\n9,9\n8,8\n9,7\n5,6\n6,8\n8,5\n7,7\n": "cluster 1 collapsed onto too few rows",
            "0,1\n1,1\n2,1\n3,1\n7,1\n8,1\n9,1\n10,1\n": "clusters 1, 2 collapsed in a direction",
        }.items():
            self.write("x.csv", "x,y\n" + rows)
            line = "run x.csv --raw --method gmm --init-rows 1,8"
            self.assertIn(words, self.kreel(line).stderr)
            self.assertTrue(math.isfinite(self.report(line)["result"]["bic"]))

    def test_a_sample_and_an_early_stop_are_mentioned(self) -> None:
        self.write_blobs("blobs.csv", 20001)
        line = "run blobs.csv --method gmm -k 3 --restarts 2 --max-iter 1"
        for said in self.kreel(line).stdout, self.kreel(f"{line} --json").stderr:
            self.assertIn("start was chosen on a sample of 10,000 rows", said)
            self.assertIn("raise --max-iter", said)


class RawTree(ProgramTest):
    def test_only_commands_that_follow_the_lab_take_its_linkage(self) -> None:
        data = "data/small.points --raw"
        self.assertEqual(self.report(f"tree {data}")["linkage"], "centroid")
        self.assertEqual(self.report(f"run {data} --method tree")["linkage"], "centroid")
        self.assertIn("ward linkage", self.kreel(f"cluster {data} --method tree -k 3").stdout)


class Dbscan(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("line.csv", LINE)

    def test_the_report_counts_each_kind_of_row(self) -> None:
        report = self.report(f"run {BY_HAND}")
        result = report["result"]
        self.assertEqual([report["k"], result["core"], result["border"], result["noise"]],
                         [2, 3, 4, 1])
        self.assertEqual([result["sizes"], result["sse"]], [[4, 3], 7])
        text = self.kreel(f"run {BY_HAND}").stdout
        self.assertRegex(text, r"noise +1 +12\.5%")
        self.assertIn("noise  e\n", text)
        self.assertNotIn("sample", text)

    def test_noise_is_cluster_0_with_no_distance_and_no_centre(self) -> None:
        self.kreel(f"run {BY_HAND} --assignments rows.csv --centres centres.csv")
        self.assertEqual([row[2:] for row in self.table("rows.csv")[4:7]],
                         [["1", "1.5"], ["0", ""], ["2", "1"]])
        self.assertEqual(self.table("centres.csv")[1:], [["1", "1.5"], ["2", "11"]])

    def test_purity_and_its_baseline_take_noise_as_one_more_cluster(self) -> None:
        self.write("line.csv", "x,class\n0,u\n1,u\n2,u\n3,v\n6,v\n10,v\n11,v\n12,v\n")
        self.assertRegex(self.kreel(f"run {BY_HAND}").stdout,
                         rf"Purity +{7 / 8:.5f} +one cluster would score {5 / 8:.5f}")

    def test_the_trace_lists_the_waves(self) -> None:
        text = " ".join(self.kreel(f"run {BY_HAND} --trace").stdout.split())
        self.assertIn("Cluster 1 starts from b Wave 1 reaches a (border), c "
                      "Wave 2 reaches d (border) Cluster 2 starts from g", text)
        self.assertTrue(text.endswith("Noise e"))

    def test_the_settings_that_it_chose_can_be_typed_again(self) -> None:
        line = "run data/clumps.points --method dbscan --json"
        done = self.kreel(line)
        chosen = done.stderr.split("chose ")[1].split(" from the data")[0]
        self.assertEqual(self.kreel(f"{line} {chosen}").stdout, done.stdout)

    def test_finding_nothing_or_one_cluster_is_said(self) -> None:
        nothing = "run --method dbscan --eps 0.001"
        done = self.kreel(f"{nothing} --assignments rows.csv --centres centres.csv")
        self.assertIn("every row is noise", done.stderr)
        self.assertEqual({row[1] for row in self.table("rows.csv")[1:]}, {"0"})
        self.assertEqual(len(self.table("centres.csv")), 1)
        result = self.report(nothing)["result"]
        self.assertEqual([result[key] for key in ("purity", "sse", "sizes")], [500 / 768, None, []])
        done = self.kreel("run --method dbscan --eps 100")
        self.assertIn("only one cluster", done.stderr)
        self.assertNotRegex(done.stdout, "(?i)\\bnan\\b")
