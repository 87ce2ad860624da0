"""The assignment in plain Python, with any of the slips that kreel check knows."""

import math
import random
from dataclasses import dataclass
from statistics import fmean, pvariance, variance

Rows = list[list[float]]


def twister(seed: int) -> random.Random:
    """MT19937 as MATLAB and NumPy seed it, which is not as Python does."""
    state = [seed]
    for i in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + i) & 0xFFFFFFFF)
    generator = random.Random()
    generator.setstate((3, (*state, 624), None))
    return generator


def permutation(count: int, slips: set[str]) -> list[int]:
    order = list(range(count))
    if "rng-python" in slips:
        random.Random(0).shuffle(order)
    elif "rng-numpy" in slips:
        generator = twister(0)
        for last in range(count - 1, 0, -1):
            other = count
            while other > last:
                other = generator.getrandbits(32) & (2 ** last.bit_length() - 1)
            order[last], order[other] = order[other], order[last]
    else:
        generator = twister(5489)
        order.sort(key=lambda _: generator.random())
    return order


def dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


def columns(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows)]


def eigenvectors(matrix: Rows) -> Rows:
    """The largest first. High powers of the matrix tend to its leading vector, which is then
    taken out of it."""
    vectors = []
    for _ in matrix:
        power = matrix
        for _ in range(40):
            size = math.hypot(*(value for row in power for value in row))
            power = [[dot(a, b) / size**2 for b in power] for a in power]
        longest = max(power, key=lambda row: dot(row, row))
        vector = [value / math.hypot(*longest) for value in longest]
        value = dot(vector, [dot(row, vector) for row in matrix])
        matrix = [[cell - value * a * b for cell, b in zip(row, vector)]
                  for row, a in zip(matrix, vector)]
        vectors.append(vector)
    return vectors


def standardise(column: list[float], slips: set[str]) -> list[float]:
    spread = pvariance(column) if "ddof" in slips else variance(column)
    divisor = 1 if "no-scaling" in slips else spread if "variance" in slips else math.sqrt(spread)
    mean = fmean(column)
    return [(value - mean) / divisor for value in column]


def means(rows: Rows, labels: list[int]) -> Rows:
    return [[fmean(column) for column in zip(*(r for r, c in zip(rows, labels) if c == cluster))]
            for cluster in range(max(labels) + 1)]


@dataclass
class Result:
    values: Rows
    standard: Rows
    points: Rows
    labels: list[int]


def solve(data: Rows, k: int, slips: set[str], start: list[int] | None = None) -> Result:
    """The class is the first column of the data. Stopping early is after two iterations."""
    values = [row[0 if "label-as-feature" in slips else 1:]
              for row in data["first-row-lost" in slips:]]
    features = [standardise(column, slips) for column in columns(values)]
    points = standard = columns(features)
    if len(features) > 3 and "no-pca" not in slips:
        axes = eigenvectors([[dot(a, b) for b in features] for a in features])
        axes = axes[-3:] if "smallest-components" in slips else axes[:3]
        points = [[dot(row, axis) for axis in axes] for row in standard]

    def distance(a: list[float], b: list[float]) -> float:
        return sum(abs(x - y) for x, y in zip(a, b)) if "l1" in slips else math.dist(a, b)

    rows = start or permutation(len(points), slips)[:k]
    centres = [points[row + ("rows-off-by-one" in slips)] for row in rows]
    for _ in range(2 if "stopped-early" in slips else 1000):
        labels = [min(range(k), key=lambda c: distance(point, centres[c])) for point in points]
        before, centres = centres, means(points, labels)
        if centres == before:
            break
    return Result(values, standard, points, labels)
