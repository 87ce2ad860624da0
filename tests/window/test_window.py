"""The real window, under Xvfb, driven by xdotool."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

KREEL = os.environ["KREEL"]
PATIENCE = 30
CLIPBOARD = [sys.executable, Path(__file__).with_name("clipboard.py")]

# Of a window of the usual size, in pixels.
STRIP, TOOLS, BAR = 13, 60, 783  # rows that cross the buttons, above their words
MENU_TOP, MENU_BOTTOM, MENU_LINE, MENU_RULE, TILE = 51, 769, 28, 9, (108, 96)
MENU_HEADING = 24
FIRST_COLOUR = bytes([0x00, 0x72, 0xB2])


class WindowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.env = {**os.environ, "DISPLAY": ":" + server.stdout.readline().strip(),
                   "SDL_VIDEODRIVER": "x11"}

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, *command, **options):
        return subprocess.run(command, env=self.env, capture_output=True, timeout=PATIENCE,
                              **options).stdout

    def xdotool(self, *words):
        return self.output("xdotool", *map(str, words)).decode().strip()

    def wait_for(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.03)
        return result

    def open(self, *options, **streams):
        self.kreel = subprocess.Popen([KREEL, *options], env=self.env, cwd=self.folder, **streams)
        self.addCleanup(self.kreel.wait)
        self.addCleanup(self.kreel.kill)
        self.window = self.wait_for("the window", lambda: self.xdotool(
            "search", "--all", "--onlyvisible", "--pid", self.kreel.pid, "--name", "Iteration"))
        self.xdotool("windowfocus", "--sync", self.window)
        self.xdotool("mousemove", "--window", self.window, 5, 5)

    def expect_title(self, start):
        self.wait_for(start, lambda: self.xdotool("getwindowname", self.window).startswith(start))

    def picture(self):
        """The window's width, and its pixels as RGB bytes."""
        dump = self.output("xwd", "-silent", "-id", self.window)
        _, size, _, pixels = self.output(
            "convert", "xwd:-", "-strip", "-depth", "8", "ppm:-", input=dump).split(b"\n", 3)
        return int(size.split()[0]), pixels

    def first_centre(self):
        """The middle of the first run of the first cluster's colour as wide as only a centre is."""
        width, pixels = self.picture()
        for y in range(200, 600):
            place = pixels.find(FIRST_COLOUR * 17, 3 * y * width, 3 * (y * width + 900))
            if place >= 0:
                return place // 3 % width + 8, y + 5
        return None

    def expect_in_title(self, part):
        self.wait_for(part, lambda: part in self.xdotool("getwindowname", self.window))

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", 1)

    def drag(self, *places):
        moves = [("mousemove", "--window", self.window, x, y) for x, y in places]
        self.xdotool(*moves[0], "mousedown", 1, *sum(moves[1:], ()), "mouseup", 1)

    def buttons(self, row, count):
        """The left and right edges of the white buttons across a row, once there are so many."""
        self.xdotool("mousemove", "--window", self.window, 2, 400)

        def find():
            width, pixels = self.picture()
            line = pixels[3 * row * width:3 * (row + 1) * width:3]
            runs = [run.span() for run in re.finditer(b"\xff{40,}", line)]
            return runs if len(runs) == count else None
        return self.wait_for(f"{count} buttons", find)

    def choose(self, menu, line, rules=0, count=6):
        """Clicks a button of the strip, and then a line of its menu."""
        left, _ = self.buttons(STRIP, count)[menu]
        self.click(left + 20, STRIP)
        self.click(left + 40, MENU_TOP + MENU_LINE * line + MENU_RULE * rules + MENU_LINE // 2)

    def choose_tile(self, column, row):
        self.click(30, STRIP)
        self.click(70 + TILE[0] * column, MENU_TOP + 40 + TILE[1] * row)

    def choose_under_tiles(self, line):
        self.click(30, STRIP)
        self.click(80, MENU_TOP + 3 * TILE[1] + MENU_RULE + MENU_LINE * line + 3 * MENU_LINE // 2)

    def choose_below(self, menu, lines_up, rules=0, headings=0):
        """The same for the bar's menus, whose lines are counted from the bottom."""
        left, _ = self.buttons(BAR, 3)[menu]
        self.click(left + 20, BAR)
        rise = MENU_LINE * lines_up + MENU_RULE * rules + MENU_HEADING * headings
        self.click(left + 40, MENU_BOTTOM - rise - MENU_LINE // 2)

    def clipboard(self, *text):
        program = subprocess.Popen([*CLIPBOARD, *text], env=self.env, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(program.communicate)
        self.addCleanup(program.kill)
        return program

    def expect_command(self, *parts):
        """Waits until the copied command has these parts, and returns it."""
        reader = self.clipboard()

        def copy():
            self.xdotool("key", "ctrl+c")
            print(file=reader.stdin, flush=True)
            command = reader.stdout.readline()
            return command if all(part in command for part in parts) else None
        return self.wait_for(f"a command with {parts}", copy)

    def quit(self):
        self.xdotool("key", "q")
        self.assertEqual(self.kreel.wait(PATIENCE), 0)

    def test_stepping_changing_k_resizing_and_quitting(self):
        self.open("--paused", "--renderer", "cpu")
        self.expect_title("Iteration 1    Purity = 0.67448")
        self.xdotool("key", "End", "Left")
        self.expect_title("Iteration 15    Purity = 0.69792")
        self.xdotool("key", "3")
        self.expect_title("Iteration 1    Purity = 0.71094")
        self.xdotool("key", "Right", "shift+Right")
        self.expect_title("Iteration 3    Purity = 0.72005")
        self.xdotool("windowsize", "--sync", self.window, 800, 500)
        bar = bytes([0xF4, 0xF5, 0xF7]) * 800
        self.wait_for("the bar at the new bottom", lambda: self.picture()[1].endswith(bar))
        self.quit()

    def test_a_dragged_centre_changes_the_run_and_its_export(self):
        self.open("--paused", "--renderer", "cpu", "--fps", "2")
        x, y = self.wait_for("a centre", self.first_centre)
        self.xdotool("mousemove", "--window", self.window, x, y, "mousedown", 1,
                     "mousemove", "--window", self.window, x + 90, y + 120, "mouseup", 1)
        self.expect_title("Iteration 2")
        self.assertNotIn("0.66927", self.xdotool("getwindowname", self.window))

        video = self.folder / "K_2_F_all.avi"
        self.wait_for("the video", lambda: self.xdotool("key", "e") or self.ends(video))
        self.quit()
        plain = self.folder / "plain.avi"
        self.output(KREEL, "export", "--fps", "2", "-o", plain)
        self.assertNotEqual(video.read_bytes(), plain.read_bytes())
        self.assertEqual(sorted(self.folder.iterdir()), [video, plain])

    def ends(self, path):
        """Whether `path` appears. A run that is still being computed is not exported."""
        time.sleep(0.5)
        self.wait_for("the export", lambda: set(self.folder.iterdir()) <= {path})
        return path.exists()

    def test_it_plays_through_opengl_and_stops_on_an_interrupt(self):
        self.env = {**self.env, "ASAN_OPTIONS": "detect_leaks=0"}  # the driver keeps its own
        self.open("--renderer", "gl")
        self.wait_for("a centre", self.first_centre)
        self.xdotool("key", "plus", "plus", "plus")
        self.expect_title("Iteration 16")
        self.kreel.send_signal(signal.SIGINT)
        self.assertEqual(self.kreel.wait(PATIENCE), 130)

    def test_each_menu_by_mouse(self):
        self.open("--paused", "--renderer", "cpu")
        self.choose_tile(1, 0)
        self.expect_in_title("sample:moons")
        self.choose(4, 1)
        self.expect_command("sample:moons", "--scale none")
        self.choose(3, 1)
        self.expect_command("kmeans++")
        self.click(self.buttons(STRIP, 6)[2][1] - 14, 25)
        self.expect_command("-k 3")
        self.choose(1, 1)
        self.expect_command("--method gmm")
        self.choose(1, 3)
        self.expect_command("kreel tree")
        self.choose(3, 3)
        self.expect_command("--linkage single")
        self.choose(1, 0)
        self.expect_title("Iteration")

        self.choose_below(1, 0)
        self.xdotool("type", "Lecture 1")
        self.xdotool("key", "Return")
        self.wait_for("the folder", (self.folder / "Lecture 1").exists)
        self.choose_below(1, 10, rules=2, headings=1)
        self.wait_for("the picture", lambda: list(self.folder.glob("Lecture 1/K_3_*.png")))
        self.choose_below(0, 1)
        self.expect_command("--theme dark")
        self.click(1245, 25)
        self.wait_for("the last page", lambda: "Iteration" not in self.xdotool(
            "getwindowname", self.window))
        self.quit()

    def test_pasting_cells_and_opening_a_file(self):
        (self.folder / "Marks.csv").write_text("x,y\n1,2\n2,1\n8,9\n9,7\n")
        cells = "height\tweight\tclass\n1.5\t50\ta\n1.6\t52\ta\n1.9\t95\tb\n1.85\t90\tb\n"
        self.clipboard(cells).stdout.readline()
        self.open("--paused", "--renderer", "cpu")
        self.choose_under_tiles(1)
        self.expect_in_title("pasted")
        self.wait_for("the end of the run", lambda: self.xdotool(
            "key", "End", "getwindowname", self.window).count("Purity = 1.00000"))
        self.choose_under_tiles(0)
        self.click(560, 290)
        self.expect_in_title("Marks.csv")
        self.quit()

    def test_painted_points_are_saved_and_the_command_repeats_the_run(self):
        self.open("--paused", "--renderer", "cpu")
        self.choose_tile(3, 2)
        self.expect_title("Empty plot")
        point, _, erase, move, centres, _, _, _, save, _ = (
            left + 20 for left, _ in self.tool_buttons())
        self.drag((280, 400), (300, 440), (320, 400))
        self.expect_in_title("painted")
        self.click(erase, TOOLS)
        self.drag(*((x, y) for y in range(260, 600, 30) for x in (130, 500)))
        self.expect_title("Empty plot")
        self.click(point, TOOLS)
        for x, y in (250, 300), (270, 320), (700, 550), (720, 570), (500, 300):
            self.click(x, y)
        self.click(move, TOOLS)
        self.drag((500, 300), (600, 400), (740, 550))
        self.wait_for("the moved point", lambda: self.is_marked(740, 550))
        self.click(centres, TOOLS)
        self.click(800, 400)
        self.click(200, 500)
        self.wait_for("the first centre", lambda: self.is_marked(800, 400))
        self.click(save, TOOLS)
        self.expect_in_title("painted.csv")

        command = self.expect_command("painted.csv", "--move").split()
        self.output(KREEL, "run", *command[2:], "--assignments", self.folder / "clusters.csv")
        lines = (self.folder / "clusters.csv").read_text().split()[1:]
        self.assertEqual([line.split(",")[1] for line in lines], list("22111"))
        self.quit()

    def tool_buttons(self):
        """The tool in hand is tinted, so its place lies between those of its neighbours."""
        found = self.buttons(TOOLS, 9)
        return [found[0], (found[0][1] + 8, found[1][0] - 8), *found[1:]]

    def is_marked(self, x, y):
        """Whether anything is drawn in a strong colour, just there."""
        width, pixels = self.picture()
        near = (pixels[3 * (row * width + column):][:3]
                for row in range(y - 6, y + 7) for column in range(x - 6, x + 7))
        return any(max(pixel) - min(pixel) > 120 for pixel in near)

    def test_started_from_an_icon_it_exports_to_the_documents(self):
        (self.folder / "Papers").mkdir()
        (self.folder / "user-dirs.dirs").write_text('XDG_DOCUMENTS_DIR="$HOME/Papers"\n')
        self.env = {**self.env, "HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.open("--paused", "--renderer", "cpu", **nowhere)
        self.xdotool("key", "s")
        self.wait_for("the picture", (self.folder / "Papers/K_2_F_all_step_1.png").exists)
        self.quit()

    def test_with_no_display_it_points_to_export(self):
        bare = {name: value for name, value in os.environ.items()
                if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")}
        done = subprocess.run([KREEL], env=bare, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, 1)
        self.assertIn("kreel export", done.stderr)
