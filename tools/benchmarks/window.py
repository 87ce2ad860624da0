"""The rows for the window, which runs on an Xvfb of its own and is driven by xdotool."""

import os
import queue
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .files import EIGHT_COLUMNS, TEN_MILLION, K
from .harness import ENVIRONMENT, Bench, Failure, Figure, Row, Trial
from .inputs import Shape

TIMEOUT = 60
PLAY_SECONDS = 3
STEP_KEYS = ["Right"] * 5 + ["Left"] * 3
SECONDS_BETWEEN_STEPS = 0.2

# The later iterations are computed behind the first frame, and should not be timed with it.
SETTLING_SECONDS_PER_ROW = 5e-7


@contextmanager
def started(command: list[str], environment: dict[str, str],
            messages: int) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=messages,
                          text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


class Window:
    def __init__(self, process: "subprocess.Popen[str]", environment: dict[str, str]) -> None:
        self.launched = time.perf_counter()
        self.process = process
        self.environment = environment
        self.lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self.lines.put(line)
        self.lines.put("")

    def wait_for(self, event: str) -> list[float]:
        """The numbers on the next line of that kind."""
        said = "nothing"
        try:
            while line := self.lines.get(timeout=TIMEOUT):
                if line.startswith(f"timing: {event} "):
                    return [float(word) for word in line.split()[2:]]
                said = line.strip()
        except queue.Empty:
            pass
        raise Failure(f"the window gave no {event} timing, and last said: {said}")

    def press(self, key: str) -> None:
        # With no window manager, keys go to the window under the pointer.
        subprocess.run(["xdotool", "mousemove", "800", "200", "key", key], env=self.environment,
                       check=True)

    def settle(self, rows: int) -> None:
        self.wait_for("first_frame")
        time.sleep(0.5 + rows * SETTLING_SECONDS_PER_ROW)

    def quit(self) -> list[float]:
        """The frames played, and the seconds that they took."""
        self.press("q")
        played = self.wait_for("frames")
        self.process.wait(TIMEOUT)
        return played


@contextmanager
def opened(bench: Bench, *arguments: object) -> Iterator[Window]:
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with started(xvfb, ENVIRONMENT, subprocess.DEVNULL) as server:
        display = server.stdout.readline().strip() if server.stdout else ""
        if not display:
            raise Failure("Xvfb did not start")
        environment = {**ENVIRONMENT, "DISPLAY": f":{display}", "SDL_VIDEODRIVER": "x11"}
        command = bench.watched(bench.program, *arguments, "--timing", "--paused")
        with started(command, environment, subprocess.STDOUT) as process:
            yield Window(process, environment)


def measure_start(bench: Bench) -> Trial:
    with opened(bench) as window:
        window.wait_for("first_frame")
        seconds = time.perf_counter() - window.launched
        window.quit()
    return Trial(Figure(1000 * seconds, bench.last_peak_bytes()))


def measure_steps(bench: Bench) -> Trial:
    steps = []
    with opened(bench, bench.inputs.npy(EIGHT_COLUMNS), "-k", K) as window:
        window.settle(bench.inputs.rows(EIGHT_COLUMNS))
        for key in STEP_KEYS:
            window.press(key)
            steps.append(1000 * window.wait_for("step")[0])
            time.sleep(SECONDS_BETWEEN_STEPS)
        window.quit()
    return Trial(Figure(statistics.median(steps), bench.last_peak_bytes()),
                 note=f"slowest {max(steps):.0f} ms")


def play_row(name: str, shape: Shape, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        with opened(bench, bench.inputs.npy(shape), "-k", K) as window:
            window.settle(bench.inputs.rows(shape))
            window.press("space")
            time.sleep(PLAY_SECONDS)
            frames, seconds = window.quit()
        if frames == 0:
            raise Failure("the window played no frames")
        return Trial(Figure(frames / seconds, bench.last_peak_bytes()))

    return Row(f"window-{name}", f"Window, playing and turning {shape.rows:,} rows, no GPU",
               measure, target, unit="frames/s")


ROWS = [
    Row("window-start", "Window, launch to the diabetes data's first frame", measure_start, 300,
        unit="ms"),
    Row("window-step", f"Window, a step with {EIGHT_COLUMNS.rows:,} rows", measure_steps, 50,
        unit="ms"),
    play_row("million", EIGHT_COLUMNS, 60),
    play_row("largest", TEN_MILLION, 25),
]
