"""What run, tree, sweep and inspect print."""

import ast
import json
import re
from typing import Any

from program import NO_DISPLAY, ProgramTest

LAB = "data/small.points --raw"
LAB_ERRORS = [2.8477734056, 2.72339291187, 1.46750698081]


class Assignment(ProgramTest):
    def test_the_default_run_has_the_assignments_figures(self) -> None:
        report = self.report("run")
        steps = report["iterations"]
        self.assertEqual(report["initial_rows"], [609, 452])
        self.assertEqual([round(steps[i]["purity"], 5) for i in (0, 14)], [0.67448, 0.69792])
        self.assertEqual((len(steps), steps[0]["moved"], steps[-1]["moved"]), (16, 768, 0))
        self.assertEqual(report["result"]["sizes"], [314, 454])
        self.assertIs(report["converged"], True)

    def test_the_summary_shows_them_beside_one_clusters_purity(self) -> None:
        text = self.kreel("run").stdout
        self.assertRegex(text, r"\n +1 .* 0\.67448\n")
        self.assertRegex(text, r"\n +15 .* 0\.69792\n")
        self.assertRegex(text, r"Purity +0\.69792 +one cluster would score 0\.65104")
        self.assertRegex(text, r"\n +glucose +139\.9 +107\.7 +120\.9\n")
        self.assertNotIn("sample", text)

    def test_the_file_and_standard_input_give_the_built_in_run(self) -> None:
        wanted = self.report("run")["iterations"]
        text = (self.folder / "data/diabetes.csv").read_text()
        self.assertEqual(self.report("run data/diabetes.csv")["iterations"], wanted)
        self.assertEqual(self.report("run -", input=text)["iterations"], wanted)


class Lab(ProgramTest):
    def test_the_trace_has_the_labs_errors_and_members(self) -> None:
        text = self.kreel(f"run {LAB} -k 3 --init-rows 7,4,8 --trace").stdout
        self.assertEqual([float(x) for x in re.findall(r", error (\S+)", text)], LAB_ERRORS)
        self.assertIn("Cluster 1, 2 members, centre 0.900 0.900 0.300  a3\n"
                      "    0.900 0.100 0.600  b1\n    0.900 0.900 0.300  a3\n", text)
        self.assertTrue(text.endswith("after 3 iterations\nFinal error 1.46750698081\n"))

    def test_json_has_each_error_only_with_trace(self) -> None:
        line = f"run {LAB} --init-rows 7,4,8"
        self.assertClose([step["error"] for step in self.report(f"{line} --trace")["iterations"]],
                         LAB_ERRORS)
        self.assertNotIn("error", self.report(line)["iterations"][0])

    def test_the_tree_is_the_labs(self) -> None:
        def shape(node: Any) -> Any:
            return node if isinstance(node, str) else frozenset(map(shape, node[1:]))

        wanted = (7, (4, (2, "c2", "c1"), "c3"),
                  (6, (3, (0, "a3", "a2"), "a1"), (5, (1, "b1", "b2"), "d1")))
        tree = ast.literal_eval(self.kreel(f"tree {LAB}").stdout)
        self.assertEqual((tree[0], shape(tree)), ("cl7", shape(wanted)))

    def test_the_trees_trace_has_one_cluster_fewer_at_each_merge(self) -> None:
        stages = self.kreel(f"tree {LAB} --trace").stdout.strip().split("\n\n")[1:]
        self.assertEqual([stage.count("\n") for stage in stages], list(range(9, 0, -1)))
        self.assertTrue(stages[-1].endswith(self.kreel(f"tree {LAB}").stdout.strip()))


class Trees(ProgramTest):
    def test_a_trace_of_too_many_rows_is_refused(self) -> None:
        self.write_blobs("t.csv", 2001)
        self.refused("tree t.csv --trace", "at most 2,000 rows", 1)
        self.assertEqual(len(self.report("tree t.csv --linkage genie")["merges"]), 2000)

    def test_a_height_cuts_the_report_and_the_files(self) -> None:
        self.write("t.csv", "x\n0.5\n1.5\n4.5\n5.0\n20.5\n")
        line = "tree t.csv --raw --linkage single --height"
        for height, sizes in (("0", [1] * 5), ("1", [2, 2, 1]), ("3", [4, 1]), ("99", [5])):
            self.assertEqual(self.report(f"{line} {height}")["result"]["sizes"], sizes)
        rows = self.kreel(f"{line} 3 --assignments -").stdout.splitlines()[1:]
        self.assertEqual([row.split(",")[1] for row in rows], list("11112"))
        for command in ("run", "cluster"):
            report = self.report(f"{command} t.csv --raw --method tree --linkage single --height 1")
            self.assertEqual(report["result"]["sizes"], [2, 2, 1])
        self.refused(f"{line} 3 -k 2", "do not go together", 2)

    def test_merges_are_a_linkage_matrix(self) -> None:
        self.write("t.csv", "x,y\n0,0\n1,0\n0.5,0.9\n")
        first, second = self.report("tree t.csv --raw")["merges"]
        self.assertClose(first + second, [0, 1, 1.0, 2, 2, 3, 0.9, 3])

    def test_newick_names_every_row_once(self) -> None:
        text = self.kreel(f"tree {LAB} --newick").stdout
        self.assertEqual(sorted(re.findall(r"'(\w+)'", text)), "a1 a2 a3 b1 b2 c1 c2 c3 d1".split())
        self.assertTrue(text.endswith(");\n"))

    def test_a_cut_has_sizes_and_purity(self) -> None:
        line = f"tree {LAB} -k 3 --class-from [a-d]"
        result = self.report(line)["result"]
        self.assertEqual((result["sizes"], result["purity"]), ([3, 3, 3], 8 / 9))
        self.assertRegex(self.kreel(line).stdout, r"Purity +0\.88889")
        self.refused(f"tree {LAB} -k 10", "9 rows", 1)

    def test_one_row_is_a_tree(self) -> None:
        self.write("t.csv", "x,y\n3,4\n")
        self.assertEqual(self.report("tree t.csv")["merges"], [])


class Runs(ProgramTest):
    def test_bytes_do_not_depend_on_threads_or_locale(self) -> None:
        self.write_blobs("b.csv", 40000)
        for line in ("run b.csv -k 7 --json", "run b.csv -k 7", "run b.csv --assignments -"):
            texts = {self.kreel(f"{line} --threads {threads}",
                                env={**NO_DISPLAY, "LC_ALL": locale}).stdout
                     for threads, locale in ((1, "C"), (2, "de_DE.UTF-8"), (8, "C.UTF-8"))}
            self.assertEqual(len(texts), 1, line)

    def test_a_sampled_silhouette_says_so(self) -> None:
        self.write_blobs("b.csv", 6000)
        self.assertRegex(self.kreel("run b.csv").stdout, r"Silhouette .* a sample of [\d,]+ rows")

    def test_without_classes_the_label_and_purity_are_null(self) -> None:
        report = self.report(f"run {LAB}")
        self.assertEqual((report["input"]["label"], report["input"]["classes"]), (None, 0))
        self.assertIsNone(report["result"]["purity"])

    def test_not_converging_is_said(self) -> None:
        self.assertIn("did not converge", self.kreel("run --max-iter 1").stdout)
        done = self.kreel("run --max-iter 1 --json")
        self.assertIn("did not converge", done.stderr)
        self.assertIs(json.loads(done.stdout)["converged"], False)

    def test_a_reseed_is_said(self) -> None:
        self.write("r.csv", "x\n0\n8\n8\n9\n17\n18\n")
        line = "run r.csv --raw --init-rows 1,5,6"
        self.assertRegex(self.kreel(line).stdout, r"\n +2 .*1 empty cluster reseeded")
        self.assertEqual(self.report(line)["iterations"][1]["reseeded"], 1)

    def test_a_search_reports_its_gain(self) -> None:
        plain = self.report("run -k 12")["result"]["sse"]
        result = self.report("run -k 12 --best")["result"]
        self.assertEqual(result["sse_before_search"], plain)
        self.assertLess(result["sse"], plain)
        self.assertIn("The search lowered the SSE by", self.kreel("run -k 12 --best").stdout)

    def test_rows_are_numbered_as_in_the_file(self) -> None:
        self.write("m.csv", "x,y\n0,0\nNA,1\n0,1\n9,9\n9,8\n")
        report = self.report("run m.csv --init-rows 3,5")
        self.assertEqual((report["initial_rows"], report["result"]["sizes"]), ([3, 5], [2, 2]))
        self.refused("run m.csv --init-rows 2,5", "missing value")
        self.refused("run m.csv --init-rows 1,6", "no row 6")

    def test_a_tree_can_be_the_start(self) -> None:
        cut = self.report("tree -k 3 --linkage ward")["result"]
        report = self.report("run -k 3 --init tree --linkage ward --space full")
        self.assertIsNone(report["initial_rows"])
        self.assertLessEqual(report["iterations"][0]["sse"], cut["sse"])

    def test_a_move_takes_effect_at_its_iteration(self) -> None:
        plain = self.report("run")["iterations"]
        moved = self.report("run --move 3:2:-1,0.5,2")["iterations"]
        self.assertEqual(moved[:2], plain[:2])
        self.assertEqual(moved[2]["from"], "move")

    def test_timing_names_the_stages(self) -> None:
        for command in ("run", "tree", "sweep -k 2"):
            timing = self.report(f"{command} --timing")["timing"]
            self.assertEqual(list(timing), ["read", "prepare", "cluster"])
        self.assertIn("timing: read", self.kreel("run --timing").stderr)

    def test_long_names_are_shortened_where_they_agree(self) -> None:
        kinds = ("meat", "fish", "wine")
        stem = "Average monthly spending of the whole household on {} in euros before any taxes"
        self.write("w.csv", ",".join(map(stem.format, kinds)) + "\n1,2,3\n2,1,5\n9,8,7\n8,9,4\n")
        for command in ("run", "inspect"):
            report = self.kreel(f"{command} w.csv").stdout
            for kind in kinds:
                self.assertRegex(report, f"….*{kind}")

    def test_names_cannot_control_the_terminal(self) -> None:
        self.write("e.csv", "name,x\x1b[2J,class\na\x1b[1m,1.5,p\x07\nb,2,q\nc,9,p\x07\nd,8,q\n")
        for command in ("run", "run --trace", "tree", "tree -k 2", "tree --newick", "inspect"):
            done = self.kreel(f"{command} e.csv")
            self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x07]")
        self.assertEqual(self.report("run e.csv")["input"]["features"], ["x\x1b[2J"])


class Choices(ProgramTest):
    def test_json_and_csv_pass_on_no_control_beyond_ascii(self) -> None:
        self.write("odd.csv", "name,a\u009bb\u202ec\nd\u202ee,1\nf\u009bg,2\nh,3\n")
        for line in ("--json", "--assignments -", "--centres -"):
            self.assertNotRegex(self.kreel(f"run odd.csv {line}").stdout, "[\u009b\u202e]")
        self.assertEqual(self.report("run odd.csv")["input"]["features"], ["a\u009bb\u202ec"])

    def test_a_sweep_finds_three_clumps(self) -> None:
        self.write_blobs("b.csv", 300)
        report = self.report("sweep b.csv -k 1-6")
        self.assertEqual([entry["k"] for entry in report["sweep"]], [1, 2, 3, 4, 5, 6])
        self.assertEqual(report["suggested_k"], 3)
        self.assertIn("Suggested: k = 3", self.kreel("sweep b.csv").stdout)

    def test_the_default_sweep_fits_a_small_file(self) -> None:
        self.assertEqual(self.report(f"sweep {LAB}")["sweep"][-1]["k"], 9)

    def test_inspect_gives_each_columns_role_range_and_gaps(self) -> None:
        self.write("i.csv", "id,height,species\n1,1.5,a\n2,NA,b\n3,-4,a\n4,2,b\n")
        text = self.kreel("inspect i.csv").stdout
        self.assertRegex(text, r"1 +id +row names\n")
        self.assertRegex(text, r"2 +height +feature +1 +-4 +2 +1\n")
        self.assertRegex(text, r"3 +species +label +0\n")
