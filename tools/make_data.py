#!/usr/bin/python3
"""Make the samples in data/ from fixed seeds. Needs Debian's python3-sklearn and -openpyxl."""

import string
import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from openpyxl import Workbook  # type: ignore
from sklearn.datasets import load_digits  # type: ignore
from sklearn.neural_network import MLPClassifier  # type: ignore

DATA = Path(__file__).resolve().parent.parent / "data"
SEED = 0

SMALL = {
    "a1": (0.9, 0.8, 0.1),
    "b1": (0.9, 0.1, 0.6),
    "c1": (0.1, 0.1, 0.1),
    "a2": (0.8, 0.9, 0.2),
    "b2": (0.8, 0.0, 0.5),
    "c2": (0.0, 0.0, 0.2),
    "a3": (0.9, 0.9, 0.3),
    "c3": (0.2, 0.0, 0.0),
    "d1": (0.5, 0.5, 0.5),
}
CLUMP_CENTRES = {"lower": (0.38, 0.35), "upper": (0.62, 0.65)}
CLUMP_DEVIATION = 0.11
CLUMP_ROWS = 100
HIDDEN_UNITS = 10
BRIGHTEST_PIXEL = 16
SUBSET_ROWS = 30

# Each kind of customer: its share, its odds of buying online, and its typical features.
CUSTOMER_FEATURES = ["age", "orders", "basket", "days_since_order", "discount_percent"]
CUSTOMER_KINDS = [
    (0.4, 0.2, (52, 14, 45, 20, 8)),
    (0.3, 0.9, (28, 24, 22, 9, 30)),
    (0.2, 0.5, (40, 3, 30, 190, 14)),
    (0.1, 0.6, (44, 9, 380, 35, 4)),
]
CUSTOMER_DEVIATIONS = (0.14, 0.3, 0.3, 0.4, 0.3)  # of the logarithms
MONTH_ROWS = {"January": 400, "February": 60}

PICTURE_WIDTH, PICTURE_HEIGHT = 360, 240
# In heights of the picture: each ridge's level, and its colour.
RIDGES = [(0.70, (150, 150, 185)), (0.78, (84, 122, 132)), (0.88, (52, 110, 58))]
# Each balloon's middle and radius, and the colours of its stripes.
BALLOONS = [
    (1.28, 0.22, 0.06, (40, 160, 110), (245, 240, 225)),
    (1.02, 0.44, 0.12, (40, 70, 170), (245, 240, 225)),
    (0.46, 0.33, 0.23, (215, 35, 40), (252, 200, 40)),
]


def write(name: str, rows: Iterable[Iterable[float]], labels: Sequence[str], decimals: int) -> None:
    lines = (" ".join(f"{value:.{decimals}f}" for value in row) for row in rows)
    path = DATA / name
    path.write_text("".join(f"{line}\n" for line in lines))
    path.with_suffix(".labels").write_text("".join(f"{label}\n" for label in labels))


def write_clumps() -> None:
    random = np.random.RandomState(SEED)
    labels = [str(name) for name in random.permutation(list(CLUMP_CENTRES) * CLUMP_ROWS)]
    rows = [random.normal(CLUMP_CENTRES[label], CLUMP_DEVIATION) for label in labels]
    write("clumps.points", rows, labels, 4)


def write_digits() -> None:
    pixels, digits = load_digits(return_X_y=True)
    pixels /= BRIGHTEST_PIXEL
    network = MLPClassifier(
        (HIDDEN_UNITS,), activation="logistic", learning_rate_init=0.01, max_iter=1000,
        random_state=SEED,
    ).fit(pixels, digits)
    hidden = 1 / (1 + np.exp(-(pixels @ network.coefs_[0] + network.intercepts_[0])))

    random = np.random.RandomState(SEED)
    examples = [random.permutation(np.flatnonzero(digits == digit)) for digit in range(10)]
    chosen = {
        f"{digit}{letter}": hidden[examples[digit][place]]
        for place, letter in enumerate(string.ascii_lowercase)
        for digit in range(10)
    }
    rows, labels = list(chosen.values()), list(chosen)
    write("digits.hiddens", rows, labels, 3)
    write("subset.hiddens", rows[:SUBSET_ROWS], labels[:SUBSET_ROWS], 3)


def write_customers() -> None:
    random = np.random.RandomState(SEED)
    book = Workbook()
    book.remove(book.active)
    number = 1000
    for month, rows in MONTH_ROWS.items():
        sheet = book.create_sheet(month)
        sheet.append(["customer", "channel", *CUSTOMER_FEATURES])
        shares = [share for share, _, _ in CUSTOMER_KINDS]
        for kind in random.choice(len(shares), rows, p=shares):
            _, online, typical = CUSTOMER_KINDS[kind]
            values = random.lognormal(np.log(typical), CUSTOMER_DEVIATIONS)
            number += 1
            sheet.append([f"C{number}", "online" if random.rand() < online else "shop",
                          *(round(value) for value in values)])
    book.save(DATA / "customers.xlsx")


def write_png(name: str, pixels: NDArray[np.uint8]) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(f">I4s{len(body)}sI", len(body), kind, body, zlib.crc32(kind + body))

    height, width, _ = pixels.shape
    # Filter 2 stores each line as its difference from the one above.
    lines = np.diff(pixels, axis=0, prepend=np.uint8(0))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(b"".join(b"\2" + line.tobytes() for line in lines), 9))
    (DATA / name).write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b""))


def write_balloons() -> None:
    """Smooth shading in a few hues, so that each added centre shows."""
    fine = 3  # samples along a pixel
    random = np.random.RandomState(SEED)
    y, x = np.indices((fine * PICTURE_HEIGHT, fine * PICTURE_WIDTH)) / (fine * PICTURE_HEIGHT)
    picture = np.zeros((*x.shape, 3))

    def paint(cover: ArrayLike, colour: ArrayLike, light: ArrayLike = 1) -> None:
        lit = np.asarray(colour) * np.asarray(light)[..., None]
        picture[:] += np.clip(np.asarray(cover, float), 0, 1)[..., None] * (lit - picture)

    def waves(across: ArrayLike, down: ArrayLike) -> NDArray[np.float64]:
        total = np.zeros(x.shape)
        for rate in 3 * 1.35 ** np.arange(12):
            angle, phase = random.uniform(0, 2 * np.pi, 2)
            along = np.cos(angle) * np.asarray(across) + np.sin(angle) * np.asarray(down)
            total += 1.5 * np.sin(rate * along + phase) / rate
        return total

    paint(1, (58, 118, 205))
    paint(y / 0.5, (165, 205, 238))
    paint((y - 0.4) / 0.32, (255, 214, 160))
    paint(1.3 * waves(x, 4 * y) * (y < 0.8), (253, 248, 244))
    for level, colour in RIDGES:
        paint(y > level + 0.06 * waves(1.5 * x, 0), colour, 1 + 0.2 * waves(3 * x, 9 * y))
    for middle, height, radius, first, second in BALLOONS:
        across, down = (x - middle) / radius, (y - height) / radius
        half = np.where(down < 0.6, np.sqrt(np.maximum(1 - down**2, 1e-9)), 1.25 - 0.75 * down)
        side = np.clip(across / np.maximum(half, 1e-9), -1, 1)
        inside = (abs(side) < 1) & (down > -1) & (down < 1.4)
        light = 0.45 + 0.6 * np.sqrt(np.maximum(1.5 - (side + 0.4)**2 / 2 - (down + 0.3)**2 / 3, 0))
        paint((abs(abs(across) - 0.13) < 0.015) & (abs(down - 1.5) < 0.12), (60, 45, 35))
        paint((abs(across) < 0.15) & (abs(down - 1.7) < 0.11), (120, 76, 40), 1 - 2 * across)
        paint(inside, first, light / 1.15)
        paint(inside & (np.cos(9 * np.arcsin(side)) < 0), second, light / 1.15)

    pixels = picture.reshape(PICTURE_HEIGHT, fine, PICTURE_WIDTH, fine, 3).mean(axis=(1, 3))
    write_png("balloons.png", np.clip(pixels.round(), 0, 255).astype(np.uint8))


def main() -> None:
    write_customers()
    write("small.points", SMALL.values(), list(SMALL), 1)
    write_clumps()
    write_digits()
    write_balloons()


if __name__ == "__main__":
    main()
