"""The Windows program under Wine: its answers beside Linux's, and its window."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Callable

from program import PATIENCE, SMALL, ProgramTest

NATIVE = os.environ["KREEL_NATIVE"]
WINDOWED = os.environ["KREEL_WINDOW"]


class SameAsLinux(ProgramTest):
    def native(self, line: str) -> str:
        return subprocess.run([NATIVE, *shlex.split(line)], cwd=self.folder, check=True,
                              capture_output=True, encoding="utf-8").stdout

    def test_reports(self) -> None:
        for line in ("inspect", "run --trace", "run -k 5 --best", "sweep", "tree -k 3",
                     "tree data/digits.hiddens --newick"):
            self.assertEqual(self.kreel(line).stdout, self.native(line), line)

    def test_json_to_the_last_digit(self) -> None:
        for line in ("run -k 4", "run --space full --best", "tree --linkage ward -k 3"):
            texts = self.kreel(f"{line} --json").stdout, self.native(f"{line} --json")
            self.assertEqual(*(re.sub(r'"timing": {[^}]*}', "", text) for text in texts), line)

    def test_files_under_names_in_any_script(self) -> None:
        self.write_blobs("данные.csv", 300)
        for line in ("run данные.csv --assignments {}.csv", "export данные.csv -o {}.svg"):
            self.kreel(line.format("结果"))
            self.native(line.format("linux"))
            self.assertEqual(*((self.folder / (name + line[-4:])).read_bytes()
                               for name in ("结果", "linux")), line)
        self.refused("run данные.csv --centres ДАННЫЕ.csv --force", "input", 1)
        self.refused("run --assignments итог.csv --centres ИТОГ.csv", "both")

    def test_a_video_through_a_pipe_decodes(self) -> None:
        process = self.start(f"export {SMALL} -o /dev/stdout", stdout=subprocess.PIPE)
        decoder = subprocess.run(["ffmpeg", "-v", "error", "-i", "-", "-f", "null", "-"],
                                 input=process.communicate(timeout=PATIENCE)[0],
                                 capture_output=True)
        self.assertEqual((process.returncode, decoder.returncode, decoder.stderr), (0, 0, b""))

    def test_it_has_the_same_kernels(self) -> None:
        self.assertEqual(*(text.splitlines()[1] for text in
                           (self.kreel("--version").stdout, self.native("--version"))))


class Window(ProgramTest):
    """Started as from its icon."""

    def setUp(self) -> None:
        super().setUp()
        subprocess.run(["wineserver", "--kill"])  # it keeps to the display that it first had
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        assert server.stdout
        self.env = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        # Only a window needs Wine's desktop, which tools/windows turns off.
        self.env["WINEDLLOVERRIDES"] = self.env["WINEDLLOVERRIDES"].replace("explorer.exe=;", "")

    def xdotool(self, *words: str) -> str:
        return subprocess.run(["xdotool", *words], env=self.env, capture_output=True, text=True,
                              timeout=PATIENCE).stdout.strip()

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE / 5
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def focus(self, title: str) -> None:
        self.wait_until(lambda: self.xdotool("search", "--onlyvisible", "--name", title))
        self.xdotool("search", "--onlyvisible", "--name", title, "windowfocus", "--sync")

    def launch(self, *arguments: str) -> "subprocess.Popen[bytes]":
        """As Explorer does: through the shell, with no console and no streams."""
        return self.start(shlex.join(["/wait", "/unix", WINDOWED, *arguments]),
                          env={**self.env, "KREEL": "start"})

    def test_a_dropped_file_opens_and_keys_step_it(self) -> None:
        (self.folder / "data/diabetes.csv").rename(self.folder / "мои данные.csv")
        process = self.launch(str(self.folder / "мои данные.csv"), "--paused")
        self.focus("^Iteration 1 .*0.67448")
        self.xdotool("key", "End")
        self.focus("^Iteration 16 ")
        self.xdotool("key", "q")
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_an_error_appears_in_a_box(self) -> None:
        process = self.launch("run", "absent.csv")
        self.focus("^kreel$")
        self.assertIsNone(process.poll())
        self.xdotool("key", "Return")
        self.assertEqual(process.wait(PATIENCE), 1)
