"""The rows for --space map. Both sides read the file, take 50 components and map them."""

from typing import Any

import numpy as np

from .harness import Bench, Failure, Figure, Row, Trial
from .inputs import Shape

NEIGHBOURS = 10
JUDGED_ROWS = 1000
LEAST_SHARE_OF_PEER = 0.85


def nearest(points: Any) -> Any:
    """The neighbours of the first rows, among all."""
    from sklearn.neighbors import NearestNeighbors  # type: ignore

    search = NearestNeighbors(n_neighbors=NEIGHBOURS + 1).fit(points)
    return search.kneighbors(points[:JUDGED_ROWS], return_distance=False)[:, 1:]


def kept(truth: Any, places: Any) -> float:
    return float((truth[:, :, None] == nearest(places)[:, None, :]).sum() / truth.size)


def map_row(shape: Shape, peer: str, target: float) -> Row:
    def measure(bench: Bench) -> Trial:
        path = bench.inputs.npy(shape)
        table, saved = bench.outputs / "map.csv", bench.outputs / "map.npy"
        command = ("run", path, "--scale", "none", "--space", "map", "-k", shape.blobs)
        ours = bench.kreel(*command)
        if peer == "openTSNE":
            process = bench.peer_process("open_tsne", path, saved)
            theirs = Figure(process.seconds, process.peak_bytes)
        else:
            theirs, _ = bench.peer("umap", path, saved)

        bench.kreel(*command, "--table", table, "--with-components", "--force")
        with open(table) as lines:
            places = np.array([line.rsplit(",", 2)[1:] for line in lines][1:], dtype=float)
        truth = nearest(np.load(path))
        own, other = kept(truth, places), kept(truth, np.load(saved))
        note = f"keeps {own:.0%} of neighbours, against {other:.0%}"
        if own < LEAST_SHARE_OF_PEER * other:
            raise Failure(f"the map {note}")
        return Trial(Figure(ours.seconds, ours.peak_bytes), theirs, note)

    return Row(f"map-{shape.rows}-{peer.lower()}", f"Map, {shape}", measure, target,
               peer if peer == "openTSNE" else "umap-learn, warmed up")


ROWS = [map_row(Shape(rows, columns, 10), peer, target)
        for rows, columns in ((2000, 240), (5000, 784), (70_000, 784))
        for peer, target in (("openTSNE", 10), ("umap", 2))]
