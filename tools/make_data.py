#!/usr/bin/python3
"""Make the samples in data/ from fixed seeds. Needs Debian's python3-sklearn and -openpyxl."""

import string
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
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


def main() -> None:
    write_customers()
    write("small.points", SMALL.values(), list(SMALL), 1)
    write_clumps()
    write_digits()


if __name__ == "__main__":
    main()
