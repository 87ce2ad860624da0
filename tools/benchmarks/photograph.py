"""The rows for a photograph: its colours, and how soon it is on screen."""

import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .harness import Bench, Figure, Row, Trial, agree
from .inputs import SEED
from .window import SECONDS_BETWEEN_STEPS, STEP_KEYS, opened

WIDTH, HEIGHT = 4000, 3000
K = 16
ITERATIONS = 300  # scikit-learn's default


def make_pixels(width: int, height: int) -> NDArray[np.uint8]:
    """Regions of a colour each, under light that varies at every scale, with a sensor's noise.

    The time depends on the number of colours, which the row gives.
    """
    random = np.random.default_rng(SEED)
    x = np.linspace(0, 1, width, dtype=np.float32)[None, :]
    y = np.linspace(0, 1, height, dtype=np.float32)[:, None]

    def field(octaves: int) -> NDArray[np.float32]:
        total = np.zeros((height, width), np.float32)
        for frequency in 4 * 1.7 ** np.arange(octaves, dtype=np.float32):
            a, b, c, d = random.uniform(0, 6, 4)
            total += (np.sin(frequency * x + a + np.sin(frequency * y + b))
                      * np.sin(frequency * y + c + np.sin(frequency * x + d))) * 2 / frequency**0.7
        return total

    colours = random.uniform(20, 235, (12, 3)).astype(np.float32)
    regions = np.floor(6 * field(4)).astype(np.int32) % len(colours)
    pixels = colours[regions] * (0.8 + 0.4 * field(9))[:, :, None]
    pixels += 3 * random.standard_normal((height, width, 1), np.float32)
    for channel in range(3):
        pixels[:, :, channel] += 6 * field(5) + random.standard_normal((height, width), np.float32)
    levels: NDArray[np.uint8] = pixels.round().clip(0, 255).astype(np.uint8)
    return levels


def photograph(bench: Bench, ending: str) -> Path:
    """As "npy", a row for each pixel, or in a format that ffmpeg writes."""
    width, height = (max(round(side * bench.inputs.scale**0.5), 64) for side in (WIDTH, HEIGHT))
    path = bench.inputs.folder / f"photograph-{width}x{height}.{ending}"
    if not path.exists():
        pixels = make_pixels(width, height)
        partial = path.with_name("partial-" + path.name)
        if ending == "npy":
            np.save(partial, pixels.reshape(-1, 3).astype(np.float32))
        else:
            pixels.tofile(bench.outputs / "pixels")
            bench.run("ffmpeg", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s",
                      f"{width}x{height}", "-i", bench.outputs / "pixels", "-q:v", 2, partial)
        partial.rename(path)
    return path


def measure_colours(bench: Bench) -> Trial:
    path = photograph(bench, "npy")
    rows = np.random.default_rng(SEED).choice(len(np.load(path, mmap_mode="r")), K, replace=False)
    start = ",".join(str(row + 1) for row in rows)
    theirs, answer = bench.peer("kmeans_from_rows", path, start, ITERATIONS)
    # Single precision stops a few iterations sooner or later, so the peer says how many.
    ours, report = bench.kreel_stages(
        ["prepare", "cluster"], "run", photograph(bench, "png"), "-k", K, "--init-rows", start,
        "--max-iter", answer["iterations"])
    agree("the sse", report["result"]["sse"], answer["sse"], 1e-2)
    colours = len(np.unique(np.load(path) @ np.array([1 << 16, 1 << 8, 1], np.float32)))
    return Trial(ours, theirs, f"of {colours:,}; {len(report['iterations'])} iterations against"
                               f" {answer['iterations']}")


def measure_opening(bench: Bench) -> Trial:
    with opened(bench, photograph(bench, "jpg"), "-k", 8) as window:
        window.wait_for("first_frame")
        seconds = time.perf_counter() - window.launched
        window.quit()
    return Trial(Figure(1000 * seconds, bench.last_peak_bytes()))


def measure_steps(bench: Bench) -> Trial:
    with opened(bench, photograph(bench, "jpg"), "-k", 8) as window:
        window.settle(WIDTH * HEIGHT // 8)  # its colours, which are what is clustered
        steps = []
        for key in STEP_KEYS:
            window.press(key)
            steps.append(1000 * window.wait_for("step")[0])
            time.sleep(SECONDS_BETWEEN_STEPS)
        window.quit()
    return Trial(Figure(max(steps), bench.last_peak_bytes()))


ROWS = [
    Row("photo-colours", f"{K} colours of a 12-megapixel photograph", measure_colours, 20,
        "scikit-learn in float32"),
    Row("photo-start", "Window, launch to a 12-megapixel JPEG's first frame", measure_opening, 1000,
        unit="ms"),
    Row("photo-step", "Window, the slowest step with that photograph", measure_steps, 100,
        unit="ms"),
]
