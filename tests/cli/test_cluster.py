"""kreel cluster and kreel apply, and the tables and models that they write."""

import json
import math
import random
import shutil
from collections import Counter
from statistics import mean

from program import ROOT, ProgramTest

METHODS = {"kmeans": "-k 3", "gmm": "-k 3", "dbscan": "", "tree": "-k 3"}
MODELS = ROOT / "tests/model/version-1"
SIZES = {"north": 20, "south": 50, "west": 30}


class Rows(ProgramTest):
    def write_towns(self) -> list[tuple[str, str, float, float]]:
        """Three clumps of unlike size, the smallest first."""
        generator = random.Random(1)
        rows = [(f"{area}{i}", "port" if i < size / 5 else "inland",
                 round(generator.gauss(20 * place, 1), 2),
                 round(generator.gauss(20 * (place == 1), 1), 2))
                for place, (area, size) in enumerate(SIZES.items()) for i in range(size)]
        self.write("towns.csv", "name,site,x,y\n"
                   + "".join(",".join(map(str, row)) + "\n" for row in rows))
        return rows

    def write_points(self, name: str, points: list[list[float]]) -> None:
        self.write(name, "".join(",".join(map(str, point)) + "\n" for point in points))

    def column(self, name: str, heading: str = "cluster") -> list[str]:
        headings, *rows = self.table(name)
        return [row[headings.index(heading)] for row in rows]


class Cluster(Rows):
    def test_every_method_finds_the_clumps_and_numbers_them_by_size(self) -> None:
        self.write_towns()
        for method in METHODS:
            with self.subTest(method):
                report = self.report(f"cluster towns.csv --method {method} --table {method}.csv")
                self.assertEqual((report["k"], report["result"]["sizes"]), (3, [50, 30, 20]))
                self.assertEqual(self.column(f"{method}.csv"), ["3"] * 20 + ["1"] * 50 + ["2"] * 30)

    def test_the_explanation_is_of_the_files_rows(self) -> None:
        south = [row for row in self.write_towns() if row[0].startswith("south")]
        # With a row left out, the others have one number in the file and another when clustered.
        heading, rows = (self.folder / "towns.csv").read_text().split("\n", 1)
        self.write("towns.csv", f"{heading}\nnowhere,port,,1\n{rows}")
        first = self.report("cluster towns.csv --scale none")["clusters"][0]
        centre = [mean(row[2] for row in south), mean(row[3] for row in south)]
        typical = min(south, key=lambda row: math.dist(row[2:], centre))[0]
        self.assertClose(first["means"], centre)
        self.assertEqual(first["typical"][0]["name"], typical)
        self.assertEqual(first["traits"], ["y"])
        self.assertEqual(first["mix"], [{"column": "site", "counts": {"inland": 40, "port": 10}}])
        self.assertEqual(first["jaccard"], 1)
        self.assertRegex(self.kreel("cluster towns.csv --scale none").stdout,
                         rf"Cluster 1: 50 rows\n +High +y .*\n +site +inland 80%, port 20%\n"
                         rf" +Typical +{typical},")

    def test_a_weak_guess_says_so(self) -> None:
        generator = random.Random(1)
        self.write_points("my.csv", [[generator.gauss(i % 2 * 3.2, 1), generator.gauss(0, 1)]
                                     for i in range(1500)])
        self.assertIn("only a little", self.kreel("cluster my.csv -o weak.svg").stdout)
        self.assertIn("on weak evidence", (self.folder / "weak.svg").read_text("utf-8"))

    def test_independent_columns_are_no_finding_even_if_one_is_a_count(self) -> None:
        generator = random.Random(3)
        self.write("my.csv", "spend,age,children\n" + "".join(
            f"{generator.gauss(500, 100):.2f},{generator.gauss(40, 9):.0f},"
            f"{sum(generator.random() < 0.1 for _ in range(20))}\n" for _ in range(600)))
        for name in ("my.csv", "sample:uniform"):
            text = self.kreel(f"cluster {name} -o a.svg --force").stdout
            self.assertIn("No clear clusters", text)
            self.assertIn("No clear clusters", (self.folder / "a.svg").read_text("utf-8"))

    def test_rows_left_out_and_columns_not_clustered_are_described(self) -> None:
        self.write("my.csv", "name,x,y,age,site\nGap,,90,80,port\nAsh,1.5,1,20,hill\n"
                   "Elm,2.5,2,30,hill\nFir,3.5,3,40,hill\nOak,20.5,9,50,port\nYew,21.5,8,60,port\n")
        line = "cluster my.csv -k 2 --method kmeans -f x,y --label none"
        report = self.report(line)
        first = report["clusters"][0]
        self.assertEqual(first["typical"][0], {**first["typical"][0], "row": 3, "name": "Elm"})
        self.assertEqual(first["mix"][0]["counts"], {"hill": 3, "port": 0})
        self.assertEqual(first["unclustered"], [{"column": "age", "mean": 30}])
        self.assertEqual(report["left_out"]["means"], [None, 90])
        text = self.kreel(line).stdout
        self.assertRegex(text, r"Also +age 30.0 \(40.0\)\n +site +hill 100%\n +Rows +Ash, Elm, Fir")
        self.assertRegex(text, r"Left out: 1 row\n +High +y 90.*\n.*\n +site +port 100%\n.*Gap\n")

    def test_rows_that_are_not_clustered_cost_no_column(self) -> None:
        generator = random.Random(3)
        rows = "".join(f"r{row},{generator.gauss(900, 99):.2f},{generator.gauss(40, 9):.1f},"
                       f"{generator.gauss(9, 2):.1f}\n" for row in range(40))
        gaps = "".join(f"s{row},{generator.gauss(900, 99):.2f},30.5,\n" for row in range(40))
        for others, option in (("far,9000000,,\n", ""), (gaps, "--rows 1-40")):
            body = rows + others if option else others + rows
            self.write("my.csv", f"name,income,age,visits\n{body}")
            report = self.report(f"cluster my.csv -k 2 --method kmeans {option}")
            self.assertEqual(report["input"]["features"], ["income", "age", "visits"])

    def test_text_that_is_clustered_is_not_called_left_out(self) -> None:
        self.write("my.csv", "town,x,y\nOslo,CHF 1,2.5\nBern,CHF 7,3\nOslo,CHF 4,9\nBern,CHF 8,1\n")
        said = self.kreel("cluster my.csv -k 2 -f all,town").stderr
        self.assertIn("left out as text, unless -f names it", said)
        self.assertIn("without its CHF sign", said)

    def test_a_model_of_a_map_too_large_for_its_tree_opens(self) -> None:
        self.write("my.csv", "a,b,c,d\n" + "".join(
            f"{row % 3 * 50 + row % 7},{row % 5},{row % 2},{row % 3}\n" for row in range(50001)))
        line = "cluster my.csv -f all --space map --method tree --linkage average -k 3"
        done = self.kreel(f"{line} --model model.json --table -")
        self.assertIn("a sample of", done.stderr)
        self.assertTrue(done.stdout == self.kreel("apply model.json my.csv").stdout)

    def test_means_are_of_what_was_measured(self) -> None:
        self.write("my.csv", "x,y\n1.5,1\n2.5,\n1.5,3\n90.5,20\n91.5,22\n")
        line = "cluster my.csv -k 2 --method kmeans --scale none --missing"
        self.assertClose(self.report(f"{line} mean")["clusters"][0]["means"], [11 / 6, 2])
        self.assertClose(self.report(f"{line} zero")["clusters"][0]["means"], [11 / 6, 4 / 3])

    def test_labels_that_are_classes_name_no_typical_rows(self) -> None:
        self.write_points("my.csv", [[i % 2 * 20 + i / 50, i % 7] for i in range(60)])
        self.write("kinds.txt", "1\n2\n" * 30)
        self.assertNotIn("Typical", self.kreel("cluster my.csv -k 2 --labels kinds.txt").stdout)

    def test_a_ring_of_misfits_is_not_called_stable(self) -> None:
        self.write_points("my.csv", [[radius * math.cos(i), radius * math.sin(i)]
                                     for radius in (1, 4) for i in range(100 * radius)])
        text = self.kreel("cluster my.csv -k 2 --method tree --linkage single").stdout
        self.assertRegex(text, r"\n +1 +400 .* ill-fitting\n +2 +100 .* stable\n")

    def test_a_mixtures_table_has_each_rows_share(self) -> None:
        values = [side * (0.5 + i / 10) for side in (1, -1) for i in range(30)] + [0]
        self.write("my.csv", "x\n" + "".join(f"{value}\n" for value in values))
        self.kreel("cluster my.csv -k 2 --method gmm --covariance tied --table t.csv")
        shares = [float(share) for share in self.column("t.csv", "share")]
        self.assertClose([shares[29], shares[60]], [1, 0.5], 0.02)

    def test_a_resample_may_miss_a_whole_cluster(self) -> None:
        self.write_points("my.csv", [[1, 1], [2, 5], [7, 2], [9, 9]] * 2)
        for method in ("kmeans", "gmm"):
            clusters = self.report(f"cluster my.csv -k 4 --method {method}")["clusters"]
            self.assertEqual([cluster["jaccard"] for cluster in clusters], [1] * 4)

    def test_a_lone_row_is_not_called_stable(self) -> None:
        self.write_points("my.csv", [[i % 2 * 20 + i / 50, i % 7] for i in range(60)] + [[900, 0]])
        text = self.kreel("cluster my.csv -k 3 --method kmeans --raw --rows all").stdout
        self.assertRegex(text, r"\n +3 +1 .* a lone row\n")
        self.assertIn("feature 1: 900", text)

    def test_noise_is_called_noise_and_is_not_stable(self) -> None:
        generator = random.Random(2)
        self.write_points("noise.csv", [[generator.gauss(0, 1) for _ in range(6)]
                                        for _ in range(400)])
        self.assertIn("No clear clusters", self.kreel("cluster noise.csv").stdout)
        self.assertIn("no clear clusters", self.kreel("cluster noise.csv --table -").stderr)
        clusters = self.report("cluster noise.csv -k 7")["clusters"]
        self.assertLess(mean(cluster["jaccard"] for cluster in clusters), 0.65)

    def test_more_ks_are_tried_unless_a_list_is_given(self) -> None:
        generator = random.Random(3)
        self.write_points("grid.csv", [[generator.gauss(i % 4, 0.05), generator.gauss(i // 4, 0.05)]
                                       for i in range(16) for _ in range(30)])
        self.assertEqual(self.report("cluster grid.csv")["k"], 16)
        self.assertLessEqual(self.report("cluster grid.csv -k 2-10")["k"], 10)
        told = self.report("cluster grid.csv -k 5 --method kmeans")
        self.assertEqual((told["k"], told["choice"]), (5, None))

    def test_the_search_parts_joined_clusters_in_many_dimensions(self) -> None:
        generator = random.Random(4)
        centres = [[generator.gauss(0, 1) for _ in range(100)] for _ in range(14)]
        self.write_points("wide.csv", [[round(generator.gauss(value, 1.5), 2) for value in centre]
                                       for centre in centres for _ in range(100)])
        for seed in range(4):
            self.kreel(f"cluster wide.csv -k 14 --seed {seed} --assignments {seed}.csv --json")
            self.assertEqual(set(Counter(self.column(f"{seed}.csv")).values()), {100})

    def test_tiny_tables(self) -> None:
        for text in ("x,y\n1,2\n", "x,y\n1,2\n1,2\n1,2\n", "x\n1\n5\n"):
            self.write("tiny.csv", text)
            for method in ("kmeans", "gmm", "tree"):
                with self.subTest(text=text, method=method):
                    done = self.kreel(f"cluster tiny.csv --method {method}")
                    self.assertIn("Cluster 1", done.stdout)

    def test_every_row_may_be_noise(self) -> None:
        self.write_towns()
        line = "cluster towns.csv --method dbscan --eps 0.0001 --min-rows 5"
        self.assertIn("No clusters", self.kreel(f"{line} -o out --model out/model.json").stdout)
        self.assertIsNone(self.report(line)["result"]["silhouette"])
        self.kreel("apply out/model.json towns.csv --table again.csv")
        self.assertEqual(set(self.column("again.csv")), {"0"})

    def test_a_folder_takes_the_whole_result_and_replaces_nothing_unasked(self) -> None:
        self.write_towns()
        self.kreel("cluster towns.csv -o out")
        self.assertEqual(self.files(), ["out/model.json", "out/report.txt", "out/result.png",
                                        "out/result.svg", "out/table.csv", "towns.csv"])
        self.assertEqual((self.folder / "out/report.txt").read_text(),
                         self.kreel("cluster towns.csv").stdout)
        self.assertIn(b"<svg", (self.folder / "out/result.svg").read_bytes()[:200])
        self.refused("cluster towns.csv -o out", "--force", 1)
        self.refused("cluster out/table.csv -o out --force", "input", 1)
        self.refused("cluster towns.csv -o labelled.csv", "--table labelled.csv")

    def test_a_folder_gets_a_model_that_holds_rows_only_if_it_is_asked_for(self) -> None:
        self.write_towns()
        self.kreel("cluster towns.csv --method kmeans -o out")
        for method, told in (("tree", "removed the older model"), ("dbscan", "wrote no model")):
            done = self.kreel(f"cluster towns.csv --method {method} -o out --force")
            self.assertIn(told, done.stderr)
            self.assertNotIn("out/model.json", self.files())
        self.kreel("cluster towns.csv --method tree -o out --force --model out/model.json")
        self.kreel("apply out/model.json towns.csv")

    def test_run_points_to_cluster_only_from_a_poor_result(self) -> None:
        self.write_towns()
        self.assertIn("kreel cluster", self.kreel("run towns.csv --init-rows 1,2,21").stdout)
        self.assertNotIn("kreel cluster", self.kreel("run towns.csv --init-rows 1,21,71").stdout)

    def test_a_tree_is_wards_unless_raw(self) -> None:
        for options, linkage in (("", "ward"), ("--scale none", "ward"), ("--raw", "centroid"),
                                 ("--raw --linkage ward", "ward")):
            self.assertEqual(self.report(f"tree data/small.points {options}")["linkage"], linkage)


class Table(Rows):
    def test_it_keeps_every_row_as_it_was_spelt(self) -> None:
        self.write("odd.csv", "x;y;Cluster\n1,50;2;a\n;3;b\n1,25;2;a\n9;9,0;b\n")
        for command in ("cluster", "tree", "run --init-rows 1,4"):
            done = self.kreel(f"{command} odd.csv -k 2 --table -")
            self.assertEqual(done.stdout,
                             "x;y;Cluster;cluster_2\n1,50;2;a;1\n;3;b;\n1,25;2;a;1\n9;9,0;b;2\n")
            self.assertIn("cluster_2", done.stderr)
        self.refused("cluster odd.csv --table odd.csv --force", "input", 1)

    def test_spaces_after_the_last_cell_stay_with_it(self) -> None:
        self.write("spaced.csv", 'Age,Spend \n1,2  \n8,"9" \n')
        self.assertEqual(self.kreel("cluster spaced.csv -k 1 --table -").stdout,
                         'Age,Spend ,cluster\n1,2  ,1\n8,"9" ,1\n')

    def test_it_is_not_written_under_a_workbooks_name(self) -> None:
        self.refused("cluster --table out.XLSX", "ends in .csv")
        self.assertEqual(self.files(), [])

    def test_components_and_silhouettes(self) -> None:
        self.kreel("run data/iris.csv -k 3 --table t.csv --with-components --with-silhouette")
        first = [float(cell) for cell in self.column("t.csv", "pc1")]
        self.assertAlmostEqual(sum(x * x for x in first) / 149, 2.9185, 3)  # its eigenvalue

        self.write("line.csv", "x\n0\n1\n4\n6\n")
        self.kreel("cluster line.csv -k 2 --table s.csv --with-silhouette")
        self.assertClose([float(cell) for cell in self.column("s.csv", "silhouette")],
                         [4 / 5, 3 / 4, 1.5 / 3.5, 3.5 / 5.5], 1e-6)
        self.refused("cluster line.csv --with-silhouette", "without --table")


class Apply(Rows):
    def test_the_rows_that_made_a_model_get_their_own_clusters(self) -> None:
        lines = [f"cluster --method {method} {k}" for method, k in METHODS.items()]
        lines += ["cluster --distance correlation -k 4", "cluster --scale none --log 2,5 -k 4",
                  "cluster --method gmm --covariance spherical --space pca -k 3", "run -k 5",
                  "run -k 4 --max-iter 2", "tree -k 6 --linkage single --na 0 --missing mean",
                  "run --method dbscan --eps 0.5 --na 0 -f 2-6"]
        for line in lines:
            with self.subTest(line):
                self.kreel(f"{line} data/diabetes.csv --model m.json --table own.csv --force")
                self.assertEqual(self.kreel("apply m.json data/diabetes.csv").stdout,
                                 (self.folder / "own.csv").read_text())

    def test_models_of_version_1_open(self) -> None:
        shutil.copytree(MODELS, self.folder / "saved")
        for method in METHODS:
            with self.subTest(method):
                self.kreel(f"apply saved/{method}.json saved/rows.csv --table {method}.csv")
                self.assertEqual(self.column(f"{method}.csv"), self.column(f"{method}.csv", method))

    def test_new_rows_are_matched_by_name(self) -> None:
        self.write_towns()
        self.kreel("cluster towns.csv -k 3 -f x,y,site --scale none --model m.json")
        self.write("new.csv", "extra,y,site,x\n7,19,island,21\n")
        done = self.kreel("apply m.json new.csv")
        self.assertEqual(done.stdout, "extra,y,site,x,cluster\n7,19,island,21,1\n")
        self.assertIn("island", done.stderr)
        self.assertRegex(self.kreel("apply m.json new.csv --table t.csv").stdout,
                         r"1 +1 +100.0% +50.0%")

        self.write("gap.csv", "site,x,y\nport,0,0\nport,,20\n")
        self.assertTrue(self.kreel("apply m.json gap.csv").stdout.endswith("0,0,3\nport,,20,\n"))
        self.assertTrue(self.kreel("apply m.json gap.csv --missing mean").stdout.endswith("20,1\n"))
        self.write("short.csv", "site,x\nport,1\n")
        self.refused("apply m.json short.csv", '"y"', 1)

    def test_percentages_must_be_written_as_they_were(self) -> None:
        self.write("signs.csv", "x,rate\n1,5%\n2,6%\n8,50%\n9,60%\n")
        self.write("plain.csv", "x,rate\n1,0.05\n2,0.06\n8,0.5\n9,0.6\n")
        self.write("gap.csv", "x,rate\n1,NA\n")
        for old, new in ("signs", "plain"), ("plain", "signs"):
            self.kreel(f"cluster {old}.csv -k 2 --model {old}.json")
            self.kreel(f"apply {old}.json {old}.csv")
            self.kreel(f"apply {old}.json gap.csv --missing mean")
            self.refused(f"apply {old}.json {new}.csv", "5% could be 5 or 0.05", 1)

    def test_a_column_that_may_be_another_is_refused(self) -> None:
        rows = "1,$5,2\n2,$6,1\n8,$50,7\n9,$60,9\n"
        self.write("old.csv", "CD4+,Unit Price,margin ($)\n" + rows)
        self.kreel("cluster old.csv -k 2 --model m.json")
        for text, words in (("CD4-,Unit Price,margin ($)\n" + rows, 'only "CD4-"'),
                            ("CD4+,Unit Price,margin (%)\n" + rows, 'only "margin (%)"'),
                            ("CD4+,Unit Price,margin ($)\n" + rows.replace("$", "¥"), "¥ signs")):
            self.write("new.csv", text)
            self.refused("apply m.json new.csv", words, 1)
        self.write("new.csv", "cd4+,unit_price,Margin($)\n" + rows.replace("$", ""))
        self.kreel("apply m.json new.csv")

    def test_columns_without_names_are_matched_only_where_the_width_tells(self) -> None:
        rows = (self.folder / "data/diabetes.csv").read_text().splitlines()
        self.kreel("run data/diabetes.csv --model m.json --table own.csv")
        self.write("wider.csv", "".join(f"{i % 7},{row}\n" for i, row in enumerate(rows)))
        self.refused("apply m.json wider.csv", "there are 10 columns, but there were 9", 1)
        self.write("bare.csv", "".join(row.split(",", 1)[1] + "\n" for row in rows))
        self.kreel("apply m.json bare.csv --table bare_out.csv")
        self.assertEqual([row[-1] for row in self.table("bare_out.csv")],
                         [row[-1] for row in self.table("own.csv")])

    def test_rows_far_from_every_cluster_are_counted_and_named(self) -> None:
        self.write_towns()
        self.write("new.csv", "name,x,y\nnear,45 m,0\nlost,21 m,1900\nodd,-900 m,3\n")
        for method, k in METHODS.items():
            self.kreel(f"cluster towns.csv --method {method} {k} --strip m --model m.json --force")
            self.assertNotIn("far", self.kreel("apply m.json towns.csv").stderr)
            self.assertRegex(self.kreel("apply m.json new.csv").stderr,
                             '2 rows lie far from every cluster: (lost, odd|2, 3) .*"y"')

    def test_a_bad_model_is_named_with_its_fault(self) -> None:
        self.write_towns()
        self.kreel("cluster towns.csv -k 3 --model m.json")
        text = (self.folder / "m.json").read_text()
        self.write("cut.json", text[:len(text) // 2])
        self.write("newer.json", json.dumps({**json.loads(text), "version": 3}))
        self.refused("apply cut.json towns.csv", "cut.json is damaged", 1)
        self.refused("apply newer.json towns.csv", "use a newer kreel", 1)
        self.refused("apply towns.csv m.json", "towns.csv is not a model", 1)
        self.refused("apply none.json towns.csv", "none.json", 1)
        self.refused("apply m.json", "a model and then a file")
        self.refused("apply m.json towns.csv --table m.json --force", "input", 1)

    def test_a_model_that_holds_rows_says_so(self) -> None:
        self.write_towns()
        self.assertIn("copy of every row", self.kreel("tree towns.csv -k 3 --model t.json").stderr)
        self.assertNotIn("copy", self.kreel("cluster towns.csv --model k.json").stderr)
