"""The real window, under Xvfb, driven by xdotool."""

import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

KREEL = os.environ["KREEL"]
PATIENCE = 30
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

    def open(self, *options):
        self.kreel = subprocess.Popen([KREEL, *options], env=self.env, cwd=self.folder)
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

    def test_with_no_display_it_points_to_export(self):
        bare = {name: value for name, value in os.environ.items()
                if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")}
        done = subprocess.run([KREEL], env=bare, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, 1)
        self.assertIn("kreel export", done.stderr)
