"""Seeded inputs, made on first use and kept."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

SEED = 0
LATENT_DIMENSIONS = 32
ROWS_PER_CLUSTER_FLOOR = 10
CsvStyle = Literal["short", "long", "quoted"]


@dataclass(frozen=True)
class Shape:
    """Gaussian blobs of deviation 1 whose centres fill a cube, or uniform noise for no blobs."""

    rows: int
    columns: int
    blobs: int
    side: float = 6
    factors: int = LATENT_DIMENSIONS  # the most dimensions that the blobs themselves have

    def __str__(self) -> str:
        return f"{self.rows:,} x {self.columns:,}"


def make_points(shape: Shape, rows: int) -> NDArray[np.float64]:
    random = np.random.default_rng(SEED)
    if shape.blobs == 0:
        return random.random((rows, shape.columns))
    latent = min(shape.columns, shape.factors)
    centres = random.random((shape.blobs, latent)) * shape.side
    points = random.standard_normal((rows, latent))
    points += centres[random.integers(shape.blobs, size=rows)]
    if latent == shape.columns:
        return points
    # Wide data is like images: a few factors of falling weight, mixed into every column.
    mixing = random.standard_normal((latent, shape.columns)) / np.arange(1, latent + 1)[:, None]
    wide: NDArray[np.float64] = points @ mixing + random.standard_normal((rows, shape.columns))
    return wide


def write_csv(points: NDArray[np.float64], style: CsvStyle, path: Path) -> None:
    import polars  # type: ignore

    frame = polars.from_numpy(points, [f"x{i + 1}" for i in range(points.shape[1])], orient="row")
    if style == "quoted":
        place = polars.format("site {}, north", polars.int_range(polars.len()) % 12)
        frame = frame.with_columns(place=place)
    if style == "long":
        frame.write_csv(path, float_precision=16, float_scientific=False)
    else:
        frame.write_csv(path, float_precision=5)


class Inputs:
    def __init__(self, folder: Path, scale: float) -> None:
        self.folder = folder
        self.scale = scale
        folder.mkdir(parents=True, exist_ok=True)

    def rows(self, shape: Shape) -> int:
        return max(round(shape.rows * self.scale),
                   min(shape.rows, ROWS_PER_CLUSTER_FLOOR * max(shape.blobs, 10)))

    def npy(self, shape: Shape) -> Path:
        return self._kept(shape, "npy", lambda points, path: np.save(path, points))

    def csv(self, shape: Shape, style: CsvStyle = "short") -> Path:
        return self._kept(shape, f"{style}.csv", lambda points, to: write_csv(points, style, to))

    def _kept(self, shape: Shape, ending: str,
              write: Callable[[NDArray[np.float64], Path], None]) -> Path:
        rows = self.rows(shape)
        path = self.folder / f"{rows}x{shape.columns}-{shape.blobs}-{shape.side:g}.{ending}"
        if not path.exists():
            partial = path.with_name("partial-" + path.name)
            write(make_points(shape, rows), partial)
            partial.rename(path)
            os.sync()  # or writing it back would compete with the first run
        path.read_bytes()  # so that neither side waits for the disk
        return path
