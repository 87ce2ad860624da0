"""Options, and the mistakes that people make with them."""

import re

from program import ProgramTest, posix_only


class Usage(ProgramTest):
    def test_help_opens_with_examples(self) -> None:
        lines = self.kreel("--help").stdout.splitlines()
        self.assertEqual(lines[2], "Examples")
        self.assertLessEqual(max(map(len, lines)), 80)

    def test_help_is_short_until_more_is_asked_for(self) -> None:
        text = self.kreel("--help").stdout
        self.assertLessEqual(len(text.splitlines()), 40)
        self.assertNotIn("--paused ", text.split("Usage")[1])
        whole = self.kreel("--help-all").stdout
        self.assertLessEqual(max(map(len, whole.splitlines())), 80)
        for option in ("--paused", "--newick", "--answer"):
            self.assertIn(f"\n  {option} ", whole)

    def test_a_commands_help_has_only_its_options(self) -> None:
        text = self.kreel("tree --help").stdout
        self.assertIn("--newick", text)
        self.assertNotIn("--seed", text)

    def test_a_commands_help_gives_the_default_that_it_has(self) -> None:
        for command in ("run", "tree", "sweep", "cluster"):
            text = " ".join(self.kreel(f"{command} --help").stdout.split())
            [space] = re.findall(r"--space pca\S* [^[]*\[(\w+)\]", text)
            self.assertEqual(self.report(command), self.report(f"{command} --space {space}"))
            self.assertEqual(text.count("--clusters"), 1)

    def test_version_names_the_libraries(self) -> None:
        text = self.kreel("--version").stdout
        for name in ("kreel", "GLib", "Jansson", "SDL", "SDL_ttf", "libavcodec"):
            self.assertRegex(text, re.compile(rf"^{name} \d+\.\d+", re.MULTILINE))

    def test_every_spelling_of_an_option_works(self) -> None:
        for line in ("run -k 3", "run -k3", "run -k=3", "run --clusters=3", "-k 3 run"):
            self.assertEqual(self.report(line)["k"], 3, line)

    def test_a_slip_gets_the_nearest(self) -> None:
        for line, nearest in (("exprot", "export"), ("run --sede 1", "--seed"),
                              ("run --centers c.csv", "--centres"), ("run -json", "--json"),
                              ("tree --linkage wrad", "ward"), ("run --init kmeans", "kmeans++"),
                              ("export --show clases", "classes"), ("help", "--help")):
            self.refused(line, f"did you mean {nearest}?")
        self.refused("run -f glucos", "glucose")
        self.refused("export -f 2 6", "-f 2,6")
        self.refused("export k=3", "-k 3")
        self.refused("data/small.points run", "kreel run data/small.points")

    def test_an_option_with_no_effect_is_refused(self) -> None:
        for line in ("run --size 640x360", "run -o a.avi", "export --json", "tree --seed 1",
                     "inspect -k 2", "--trace", "sweep --fps 10"):
            self.refused(line, "does not apply")
        for line in ("tree --theme dark", "tree --paused", "tree --window --json",
                     "run --linkage ward", "export -o a.png --fps 10", "tree --assignments a.csv",
                     "export -o a.avi --iteration 2"):
            self.refused(line, "has no effect")

    def test_each_phase_has_a_still_of_its_own(self) -> None:
        for options, name, caption in (
                ("--phase seeds", "K_2_F_all_seeds", "Start"),
                ("--iteration 2 --phase assign", "K_2_F_all_step_2_assign", "Assign"),
                ("--iteration 2 --phase move", "K_2_F_all_step_2", "Move"),
                ("--iteration 2", "K_2_F_all", "Move"),
                ("--method gmm --iteration 2 --phase fit", "K_2_F_all_gmm_step_2_fit", "Fit")):
            self.assertEqual(self.kreel(f"export --size 320x180 {options}").stdout, f"{name}.png\n")
            self.kreel(f"export {options} -o {name}.svg")
            self.assertIn(f">{caption}<", (self.folder / f"{name}.svg").read_text())
        self.refused("export --phase fit", "seeds, assign, move")
        self.refused("export --phase seeds --iteration 2", "only iteration 1")
        self.refused("export --phase move -o a.avi", "has no effect")

    def test_options_that_conflict_are_refused(self) -> None:
        self.refused("run --init kmeans++ --init-rows 1,2", "do not go together")
        self.refused("tree --json --newick", "do not go together")
        self.refused("run -k 3 --init-rows 1,2", "names 2 rows")
        self.refused("run -k 2,3", "one number")
        self.refused("run -f 1 -f 2", "only export")
        self.refused("run --json --assignments -", "share standard output")
        self.refused("export --only 3", "--only 3")
        self.refused("sweep -o a.avi", "still picture")

    def test_bad_values_are_refused_by_name(self) -> None:
        values = {
            "-k": ["0", "-1", "2.5", "3-2", "1-100000", "2,", "99999999999999999999", "''"],
            "--size": ["100000x100000", "0x0", "640", "640x360x2"],
            "--fps": ["0", "1000"], "--threads": ["0", "100000"], "--seed": ["-1", "4294967296"],
            "--tol": ["-1", "nan", "inf", "1,5"], "--ddof": ["2"],
            "--camera": ["1", "1,2,3,4", "0,100", "0,0,0", "1e300,0"],
            "--move": ["1:1", "0:1:0,0,0", "1:1:a"],
        }
        for option, texts in values.items():
            for text in texts:
                self.refused(f"export {option} {text}", f"kreel: {option}")
        self.refused("run -k", "needs a value")
        self.refused("run --assignments --json", "needs a value")
        self.refused("run --json=yes", "takes no value")
        self.assertEqual(self.files(), [])

    def test_bad_input_is_a_failure_and_not_wrong_usage(self) -> None:
        self.refused("run absent.csv", "absent.csv", 1)
        self.refused("run data/small.points -k 10", "9 distinct", 1)

    @posix_only
    def test_without_a_display_the_window_points_to_export(self) -> None:
        self.refused("", "kreel export", 1)
