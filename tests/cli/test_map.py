"""--space map, from the command line."""

import csv
import json
from statistics import mean

from program import ProgramTest

MAP = "sample:wide --space map"


class Map(ProgramTest):
    def table(self, name: str) -> list[dict[str, str]]:
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def test_it_parts_what_pca_smears(self) -> None:
        by_pca = json.loads(self.kreel("run sample:wide -k 8 --best --json").stdout)
        mapped = json.loads(self.kreel(f"run {MAP} -k 8 --best --json").stdout)
        self.assertLess(by_pca["result"]["purity"], 0.4)
        self.assertGreater(mapped["result"]["purity"], 0.99)
        kept = mapped["map"]
        self.assertGreater(kept["neighbours_kept"], 2 * kept["neighbours_kept_by_pca"])
        self.assertIn(f"keeps {kept['neighbours_kept']:.0%}", self.kreel(f"run {MAP}").stdout)

    def test_the_table_has_places_and_the_centres_are_means(self) -> None:
        report = json.loads(self.kreel(
            f"run {MAP} -k 8 --perplexity 20 --table t.csv --with-components --json").stdout)
        self.assertEqual(report["map"]["perplexity"], 20)
        rows = self.table("t.csv")
        self.assertEqual(list(rows[0])[-3:], ["cluster", "map1", "map2"])
        first = [row for row in rows if row["cluster"] == "1"]
        self.assertAlmostEqual(mean(float(row["x3"]) for row in first),
                               report["result"]["centres_in_file_units"][0][2])

    def test_scores_are_in_all_the_features(self) -> None:
        scores = []
        for space in ("map", "full"):
            self.kreel(f"cluster sample:wide --method kmeans -k 8 --space {space} "
                       f"--table {space}.csv --with-silhouette")
            scores.append([row["silhouette"] for row in self.table(f"{space}.csv")])
        self.assertEqual(scores[0], scores[1])

    def test_a_model_gives_new_rows_the_cluster_of_the_nearest(self) -> None:
        for method in ("kmeans", "gmm", "dbscan", "tree"):
            with self.subTest(method):
                settings = "--eps 0.6 --min-rows 5" if method == "dbscan" else "-k 8"
                self.kreel(f"run {MAP} --method {method} {settings} --model m.json --table t.csv "
                           "--force")
                old = self.table("t.csv")
                names = list(old[0])[:40]
                lines = [",".join(str(float(row[name]) + 0.01) for name in names) for row in old]
                self.write("new.csv", "\n".join([",".join(names), *lines]))
                self.kreel("apply m.json new.csv --table applied.csv --force")
                clusters = [row["cluster"] for row in old]
                self.assertEqual([row["cluster"] for row in self.table("applied.csv")], clusters)
                self.assertEqual("0" in clusters, method == "dbscan")

    def test_what_has_no_meaning_is_refused(self) -> None:
        self.refused(f"export {MAP} --show loadings -o a.png", "none has a direction", 2)
        self.refused(f"check {MAP} --answer a.csv", "no two programs draw the same map", 2)
        self.refused("run sample:wide --perplexity 10", "without --space map", 2)
        self.refused(f"run {MAP} --perplexity 1", "give 2 to 200", 2)
        self.refused(f"run {MAP} -f 1", "has no map", 2)
        self.refused(f"run {MAP} --rows 1-19", "needs 20 different rows", 1)
