"""What is written, where, and what is left behind when writing stops."""

import math
import os
import pty
import re
import resource
import select
import signal
import struct
import subprocess
import termios
import time
import tty

from program import NO_DISPLAY, PATIENCE, SLASH, SMALL, UNDER_WINE, ProgramTest, posix_only

ENDLESS = "export --size 3840x2160 --fps 120"


class Tables(ProgramTest):
    def test_assignments_keep_every_row_in_order(self) -> None:
        self.write("m.csv", 'name,x,y\nann,0,0\n"b,""b""",NA,1\ncy,0,2\ndee,9,9\n')
        self.kreel("run m.csv --raw --init-rows 1,4 --assignments a.csv")
        self.assertEqual(self.table("a.csv"), [
            ["row", "name", "cluster", "distance"], ["1", "ann", "1", "1"], ["2", 'b,"b"', "", ""],
            ["3", "cy", "1", "1"], ["4", "dee", "2", "0"]])

    def test_many_assignments_match_the_nearest_centres(self) -> None:
        points = self.write_blobs("b.csv", 20000)
        lines = (self.folder / "b.csv").read_text().splitlines()
        gaps = {1, 8192, 8193, 16385, 20000}
        self.write("b.csv", "\n".join("?,1" if i in gaps else x for i, x in enumerate(lines)))
        self.kreel("run b.csv -k 12 --raw --assignments a.csv --centres c.csv")
        centres = [list(map(float, row[1:])) for row in self.table("c.csv")[1:]]
        rows = self.table("a.csv")[1:]
        self.assertEqual([int(row[0]) for row in rows], list(range(1, 20001)))
        self.assertEqual({int(row[0]) for row in rows if row[1:] == ["", ""]}, gaps)
        for point, (_, cluster, distance) in zip(points, rows):
            if cluster:
                distances = [math.dist(point, centre) for centre in centres]
                self.assertClose([float(distance), distances[int(cluster) - 1]],
                                 [min(distances)] * 2)

    def test_a_cut_is_written_too(self) -> None:
        self.kreel("tree data/small.points --raw -k 4 --assignments a.csv")
        clusters = {(name[0], cluster) for _, name, cluster, _ in self.table("a.csv")[1:]}
        self.assertEqual((len(clusters), len({cluster for _, cluster in clusters})), (4, 4))

    def test_no_control_code_reaches_a_csv_file(self) -> None:
        self.write("codes.csv", "id,x,y\na\x9b2J,1,2\nb\x1b[2J,2,3\n\xa9c,8,9\n")
        self.kreel("run codes.csv --id id --assignments rows.csv")
        self.assertEqual([line[1] for line in self.table("rows.csv")[1:]],
                         ["a 2J", "b [2J", "\xa9c"])

    def test_names_are_inert_in_a_spreadsheet(self) -> None:
        self.write("f.csv", "name,=x,@y\n=1+1,0,1.5\n+a,1,2\n-1.5,8,3\n@b,9,0\n-2+3,9,1\n")
        self.kreel("run f.csv --assignments a.csv --centres c.csv")
        self.assertEqual([row[1] for row in self.table("a.csv")[1:]],
                         ["'=1+1", "'+a", "-1.5", "'@b", "'-2+3"])
        self.assertEqual(self.table("c.csv")[0], ["cluster", "'=x", "'@y"])
        self.assertEqual(self.report("run f.csv --init-centres c.csv")["k"], 2)

    def test_centres_are_means_in_the_files_units(self) -> None:
        self.kreel("run -k 3 --assignments a.csv --centres c.csv")
        data = self.table("data/diabetes.csv")
        clusters = [row[1] for row in self.table("a.csv")[1:]]
        for cluster, *centre in self.table("c.csv")[1:]:
            members = [row[1:] for row, its in zip(data, clusters) if its == cluster]
            self.assertClose(list(map(float, centre)),
                             [sum(map(float, column)) / len(members) for column in zip(*members)])

    def test_a_run_resumes_from_its_centres(self) -> None:
        for space in ("", "--space full", "--raw", "-f 6,2", "-f 3"):
            wanted = self.report(f"run -k 4 {space}")["iterations"][2]
            self.kreel(f"run -k 4 {space} --max-iter 2 --centres c.csv --force")
            got = self.report(f"run {space} --init-centres c.csv")["iterations"][0]
            self.assertClose([got["sse"], *got["sizes"]], [wanted["sse"], *wanted["sizes"]])

    def test_centres_are_matched_by_name_or_by_place(self) -> None:
        self.write("d.csv", "x,z,y\n1,0,10\n2,5,10\n1,3,20\n2,7,20\n")
        for text in ("1,10\n2,20\n", "y,x\n10,1\n20,2\n", "p q\n1 10\n2 20\n"):
            self.write("c.txt", text)
            report = self.report("run d.csv -f x,y --raw --init-centres c.txt")
            self.assertEqual(report["iterations"][0]["sse"], 2, text)
        self.refused("run d.csv -k 3 --init-centres c.txt", "holds 2 centres")
        self.refused("run --init-centres c.txt", "for 8 features", 1)


class Pictures(ProgramTest):
    def png_size(self, name: str) -> tuple[int, ...]:
        return struct.unpack(">II", (self.folder / name).read_bytes()[16:24])

    def test_the_default_video_has_the_assignments_name(self) -> None:
        self.assertEqual(self.kreel(f"export {SMALL}").stdout, "K_2_F_all.avi\n")
        self.assertEqual((self.folder / "K_2_F_all.avi").read_bytes()[8:12], b"AVI ")

    def test_each_k_and_list_of_features_has_its_video(self) -> None:
        text = (self.folder / "data/diabetes.csv").read_text()
        done = self.kreel(f"export - -k 3,2 -f 2,6 -f all -o new/v {SMALL}", input=text)
        names = [f"new/v/K_{k}_F_{f}.avi" for f in ("2_6", "all") for k in (2, 3)]
        self.assertEqual(done.stdout.replace(SLASH, "/").split(), names)
        self.assertEqual(self.files(), sorted(names))

    def test_a_long_list_of_features_gives_legal_and_distinct_names(self) -> None:
        self.write("w.csv", "".join(",".join(str((r * c) % 7 + 0.5) for c in range(300)) + "\n"
                                    for r in range(9)))
        self.kreel("export w.csv -f 1-298 -f 1-299 --iteration 1 --size 320x180")
        self.assertEqual(len(self.files()), 3)
        self.assertRegex(self.files()[0], r"^K_2_F_1_2_3_\w+\.png$")

    def test_stills_have_the_size_and_iteration_asked_for(self) -> None:
        self.kreel("export -o a.png --size 853x480")
        self.assertEqual(self.png_size("a.png"), (853, 480))
        self.kreel("export -o a.svg --iteration 1")
        self.assertIn("0.67448", (self.folder / "a.svg").read_text())
        self.refused("export -o b.png --iteration 17", "ends with iteration 16", 1)

    def test_trees_and_sweeps_are_drawn(self) -> None:
        self.assertEqual(self.kreel("tree data/digits.hiddens -o .").stdout, f".{SLASH}tree.png\n")
        self.assertGreater(max(self.png_size("tree.png")), 1280)
        self.kreel(f"tree data/small.points -o tree.gif {SMALL}")
        self.assertEqual(len(self.report("sweep -k 1-3 -o sweep.svg")["sweep"]), 3)
        self.assertEqual(self.files(), ["sweep.svg", "tree.gif", "tree.png"])

    def test_a_trees_video_is_cut_at_a_height(self) -> None:
        self.write("line.csv", "x,y\n0,0\n1,0\n10,0\n11,0\n30,0\n")
        done = self.kreel("export line.csv --raw --method tree --linkage single --height 5 "
                          f"--assignments a.csv {SMALL}")
        self.assertEqual(done.stdout, "F_all_tree.avi\n")
        self.assertEqual([row[1] for row in self.table("a.csv")[1:]], list("11223"))

    @posix_only
    def test_file_names_are_bytes_in_any_locale(self) -> None:
        name = os.fsdecode(b"caf\xe9 \xff")
        self.write_blobs(f"{name}.csv", 30)
        done = self.kreel(f"export '{name}.csv' -o '{name}.png'", env={**NO_DISPLAY, "LC_ALL": "C"})
        self.assertEqual(done.stdout, f"{name}.png\n")
        self.assertEqual(self.files(), [f"{name}.csv", f"{name}.png"])


class Safety(ProgramTest):
    def test_every_output_is_checked_before_any_is_written(self) -> None:
        self.write("K_3_F_all.avi", "old")
        self.refused(f"export -k 2,3 {SMALL}", "--force", 1)
        self.refused("run --assignments a.csv --centres absent/c.csv", "absent/c.csv", 1)
        self.assertEqual(self.files(), ["K_3_F_all.avi"])
        self.kreel(f"export -k 3 --force {SMALL}")
        self.assertNotEqual((self.folder / "K_3_F_all.avi").read_bytes(), b"old")

    def test_a_refused_command_leaves_nothing(self) -> None:
        self.write("data/same.csv", "x,y\n1,1\n1,1\n5,5\n9,-9\n")
        for line, words in (
                ("cluster absent.csv", "absent.csv"),
                ("cluster data/same.csv -k 4", "distinct"),
                ("tree data/same.csv -k 4 --model m.json", "no model can"),
                (f"export data/same.csv --method tree -k 4 --model m.json {SMALL}", "no model can"),
                ("export --iteration 17 --assignments a.csv", "ends with iteration 16"),
                (f"export data/same.csv -k 2,4 {SMALL}", "distinct"),
                *([] if UNDER_WINE else [("", "display")])):
            self.refused(f"{line} -o new/folder/", words, 1)
            self.assertEqual(os.listdir(self.folder), ["data"], line)
        (self.folder / "mine").mkdir()
        self.kreel("cluster absent.csv -o mine/new", 1)
        self.assertEqual(os.listdir(self.folder / "mine"), [])

    def test_two_outputs_are_never_one_file(self) -> None:
        (self.folder / "link").symlink_to("a.csv")
        for other in ("a.csv", "data/../a.csv", "A.CSV" if UNDER_WINE else "link"):
            self.refused(f"run --assignments a.csv --centres {other} --force", "both")
        self.refused("export -f 2,6 -f glucose,bmi", "both")
        self.refused("export -k 2,3 -o a.avi", "folder")
        self.assertEqual(self.files(), [])

    def test_an_input_is_never_replaced(self) -> None:
        self.write("c.csv", "0,0,0\n1,1,1\n")
        for path in ("data/small.points", "data/small.labels", "c.csv"):
            self.refused(f"run data/small.points --init-centres c.csv --centres {path} --force",
                         "input", 1)

    @posix_only
    def test_a_full_disk_keeps_the_older_file(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        for line in ("run --assignments old.avi", f"export {SMALL} -o old.avi"):
            self.write("old.avi", "old")
            self.assertIn("old.avi", self.kreel(f"{line} --force", 1, preexec_fn=limit).stderr)
            self.assertEqual((self.folder / "old.avi").read_text(), "old")
            self.assertEqual(self.files(), ["old.avi"])

    @posix_only
    def test_a_commands_files_are_replaced_all_together_or_not_at_all(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000))  # which only a picture passes

        names = ["model.json", "old.avi", "table.csv"]
        for name in names:
            self.write(name, "old")
        self.kreel("cluster --method kmeans -k 2 -o . --force", 1, preexec_fn=limit)
        self.kreel("run --model model.json --table /dev/full --force", 1)
        process = self.start(f"{ENDLESS} -o old.avi --centres table.csv --force")
        self.wait_for_frames()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 130)
        self.assertEqual(self.files(), names)
        self.assertEqual({(self.folder / name).read_text() for name in names}, {"old"})

    @posix_only
    def test_several_videos_are_replaced_all_together_or_not_at_all(self) -> None:
        names = ["K_2_F_all.avi", "K_9_F_all.avi"]
        self.kreel(f"export -k 2,9 {SMALL}")
        first, second = ((self.folder / name).stat().st_size for name in names)
        self.assertLess(first, second)
        for name in names:
            self.write(name, "old")
        done = self.kreel(
            f"export -k 2,9 {SMALL} --force", 1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (first, first)))
        self.assertIn("cannot write K_9_F_all.avi", done.stderr)
        self.assertEqual((done.stdout, self.files()), ("", names))
        self.assertEqual({(self.folder / name).read_bytes() for name in names}, {b"old"})

    def test_no_still_is_left_when_those_of_a_later_run_are_refused(self) -> None:
        self.write("K_3_F_all_step_0_seeds.png", "old")
        self.refused("export -k 2,3 --max-iter 2 --iteration all --size 320x180", "--force", 1)
        self.assertEqual(self.files(), ["K_3_F_all_step_0_seeds.png"])

    @posix_only
    def test_no_control_code_in_an_outputs_name_is_printed(self) -> None:
        done = self.kreel("export --size 320x180 -o 'a\x1b]0;b\a.png'")
        self.assertEqual(done.stdout, "a ]0;b .png\n")

    def test_lost_standard_output_is_a_failure(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        with open("/dev/full", "w") as full, open(writer, "w") as broken:
            for line in ("run", "run --json", "run --trace", "--help"):
                self.assertIn("standard output", self.kreel(line, 1, stdout=full).stderr)
                self.assertEqual(self.kreel(line, 1, stdout=broken).stderr, "")
            self.assertNotIn("cannot", self.kreel("run --table -", 1, stdout=broken).stderr)

    @posix_only
    def test_closed_standard_output_is_a_failure(self) -> None:
        self.kreel("run --assignments a.csv", 1, preexec_fn=lambda: os.close(1))
        self.assertEqual(self.files(), [])

    def wait_for_frames(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if any(path.stat().st_size > 0 for path in self.folder.glob(".*")):
                    return
            except FileNotFoundError:  # the trial of whether it can be written
                continue
            time.sleep(0.01)
        self.fail("the export never started")

    def test_a_signal_leaves_no_partial_video(self) -> None:
        for number in [signal.SIGINT] if UNDER_WINE else [signal.SIGINT, signal.SIGTERM]:
            process = self.start(ENDLESS)
            self.wait_for_frames()
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), 130)
            self.assertEqual(self.files(), [])

    def test_a_signal_ends_the_wait_for_standard_input(self) -> None:
        process = self.start("run -", stdin=subprocess.PIPE)
        assert process.stdin
        with process.stdin:
            process.stdin.write(b"1,2\n" * 100000)  # more than a pipe holds, so it is being read
            process.stdin.flush()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), 130)


@posix_only
class Memory(ProgramTest):
    def run_within(self, line: str, limit: int, megabytes: int) -> tuple[int, str]:
        process = self.start(line, stderr=subprocess.PIPE,
                             preexec_fn=lambda: resource.setrlimit(limit, (megabytes << 20,) * 2))
        message = process.communicate(timeout=PATIENCE)[1].decode()
        return process.returncode, message

    def test_running_out_is_a_message_and_leaves_nothing(self) -> None:
        for limit in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            least = next((size for size in range(20, 1000, 20)
                          if self.run_within("--version", limit, size)[0] == 0), None)
            if not least:
                self.skipTest("a sanitizer reserves terabytes")
            for extra in range(0, 160, 20):
                status, message = self.run_within("export --size 4096x2304 --fps 1", limit,
                                                  least + extra)
                self.assertEqual((status, self.files()), (1, []), message)
                self.assertRegex(message, r"memory|Thread creation")
                self.assertNotRegex(message, r"another 0|GLib")


class Terminal(ProgramTest):
    def start_at_terminal(self, line: str) -> "subprocess.Popen[bytes]":
        self.terminal, other = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(os.close, other)
        return self.start(line, stdin=other, stderr=other, env={**NO_DISPLAY, "TERM": "xterm"})

    def expect(self, words: bytes) -> bytes:
        seen = b""
        while words not in seen:
            self.assertTrue(select.select([self.terminal], [], [], PATIENCE)[0], seen)
            seen += os.read(self.terminal, 4096)
        return seen

    def test_a_yes_replaces_a_file_and_anything_else_keeps_it(self) -> None:
        for answer, status, start in ((b"\r", 1, "old"), (b"no\r", 1, "old"), (b"y\r", 0, "row")):
            self.write("a.csv", "old")
            process = self.start_at_terminal("run --assignments a.csv")
            self.expect(b"Replace it?")
            # Wine loses a line that is typed before it has taken the terminal over.
            while UNDER_WINE and termios.tcgetattr(self.terminal)[tty.LFLAG] & termios.ICANON:
                time.sleep(0.01)
            os.write(self.terminal, answer)
            self.assertEqual(process.wait(PATIENCE), status)
            self.assertEqual((self.folder / "a.csv").read_text()[:3], start)

    def test_a_long_export_shows_progress(self) -> None:
        process = self.start_at_terminal(ENDLESS)
        self.expect(b"% Writing K_2_F_all.avi")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 130)

    def shares_shown(self, line: str, last_words: bytes) -> list[int]:
        """Of a command whose rows are kept back until it shows its bar."""
        os.mkfifo(self.folder / "rows.csv")
        process = self.start_at_terminal(line)
        with open(self.folder / "rows.csv", "w") as rows:
            seen = self.expect(b"% Reading")
            rows.write("x,y\n0,1\n1,0\n8,9\n9,7\n")
        seen += self.expect(last_words)
        self.assertEqual(process.wait(PATIENCE), 0)
        return [int(share) for share in re.findall(rb"(\d+)% ", seen)]

    @posix_only
    def test_one_bar_goes_from_reading_through_the_files_to_scoring(self) -> None:
        shares = self.shares_shown("run rows.csv --assignments a.csv --centres c.csv", b"% Scoring")
        self.assertEqual(shares, sorted(shares))
        self.assertGreaterEqual(shares[-1], 90)

    @posix_only
    def test_one_bar_goes_through_several_videos(self) -> None:
        shares = self.shares_shown(f"export rows.csv -k 2,3,4 {SMALL} --timing", b"timing:")
        self.assertEqual(shares, sorted(shares))
        self.assertEqual({share // 34 for share in shares}, {0, 1, 2})
