"""The peers' side of each row: peers.py FUNCTION ARGUMENT... prints its answer as JSON.

Each function imports only what it uses, and starts its clock once it has its input.
"""

import json
import sys
from time import perf_counter
from typing import Any

import numpy as np

Answer = dict[str, Any]


def fit_from_first_rows(points: Any, k: int, algorithm: str, iterations: int) -> Any:
    from sklearn.cluster import KMeans  # type: ignore

    model = KMeans(k, init=points[:k], n_init=1, tol=0, max_iter=iterations, algorithm=algorithm)
    return model.fit(points)


def project(points: Any) -> Any:
    from sklearn.decomposition import PCA  # type: ignore
    from sklearn.preprocessing import StandardScaler  # type: ignore

    return PCA(3, random_state=0).fit_transform(StandardScaler().fit_transform(points))


def kmeans(path: str, k: str, algorithm: str, precision: str, iterations: str) -> Answer:
    points = np.load(path).astype(precision, copy=False)
    fit_from_first_rows(points[:int(k)], int(k), algorithm, 1)  # imports, and starts the threads
    began = perf_counter()
    model = fit_from_first_rows(points, int(k), algorithm, int(iterations))
    return {"seconds": perf_counter() - began, "sse": float(model.inertia_),
            "iterations": model.n_iter_}


def kmeans_from_rows(path: str, rows: str, iterations: str) -> Answer:
    """In the array's own precision. The rows count from 1."""
    from sklearn.cluster import KMeans

    points = np.load(path)
    start = points[[int(row) - 1 for row in rows.split(",")]]
    fit_from_first_rows(start, 1, "lloyd", 1)  # starts the threads
    began = perf_counter()
    model = KMeans(len(start), init=start, n_init=1, tol=0, max_iter=int(iterations)).fit(points)
    seconds = perf_counter() - began
    # Its own sum loses most of its digits in single precision.
    squares = (points - model.cluster_centers_[model.labels_]) ** 2
    return {"seconds": seconds, "sse": squares.sum(dtype=float), "iterations": model.n_iter_}


def pca(path: str) -> Answer:
    points = np.load(path)
    project(points[:10, :4])
    began = perf_counter()
    projected = project(points)
    return {"seconds": perf_counter() - began, "sse": (projected ** 2).sum()}


def best(path: str, k: str) -> Answer:
    from sklearn.cluster import KMeans

    points = np.load(path)
    began = perf_counter()
    model = KMeans(int(k), n_init=10, random_state=0).fit(points)
    return {"seconds": perf_counter() - began, "sse": model.inertia_}


def sweep(path: str, first: str, last: str) -> Answer:
    from sklearn import metrics  # type: ignore
    from sklearn.cluster import KMeans

    points = np.load(path)
    began = perf_counter()
    entries = []
    for k in range(int(first), int(last) + 1):
        model = KMeans(k, n_init=10, random_state=0).fit(points)
        entries.append({
            "sse": model.inertia_,
            "silhouette": metrics.silhouette_score(points, model.labels_),
            "calinski_harabasz": metrics.calinski_harabasz_score(points, model.labels_),
            "davies_bouldin": metrics.davies_bouldin_score(points, model.labels_),
        })
    return {"seconds": perf_counter() - began, "sweep": entries}


def choose_by_silhouette(path: str, last: str) -> Answer:
    from sklearn import metrics, preprocessing
    from sklearn.cluster import KMeans

    points = np.load(path)
    began = perf_counter()
    points = preprocessing.scale(points)
    scores = {k: metrics.silhouette_score(
                  points, KMeans(k, n_init=10, random_state=0).fit_predict(points))
              for k in range(2, int(last) + 1)}
    return {"seconds": perf_counter() - began, "k": max(scores, key=scores.__getitem__)}


def choose_by_bic(path: str, last: str) -> Answer:
    from sklearn import mixture, preprocessing

    points = np.load(path)
    began = perf_counter()
    points = preprocessing.scale(points)
    bics = {k: mixture.GaussianMixture(k, n_init=3, random_state=0).fit(points).bic(points)
            for k in range(1, int(last) + 1)}
    return {"seconds": perf_counter() - began, "k": min(bics, key=bics.__getitem__)}


def tree(path: str, function: str, linkage: str) -> Answer:
    import fastcluster  # type: ignore
    import scipy.spatial.distance  # type: ignore # noqa: F401

    points = np.load(path)
    began = perf_counter()
    merges = getattr(fastcluster, function)(points, linkage)
    return {"seconds": perf_counter() - began, "heights": sorted(merges[:, 2])}


def dbscan(path: str, eps: str, min_rows: str) -> Answer:
    from sklearn.cluster import DBSCAN

    points = np.load(path)
    began = perf_counter()
    model = DBSCAN(float(eps), min_samples=int(min_rows), n_jobs=-1).fit(points)
    return {"seconds": perf_counter() - began, "k": int(model.labels_.max()) + 1,
            "core": len(model.core_sample_indices_), "noise": int((model.labels_ < 0).sum())}


def dbscan_mlpack(path: str, eps: str, min_rows: str) -> Answer:
    import mlpack  # type: ignore

    points = np.load(path)
    began = perf_counter()
    mlpack.dbscan(points, epsilon=float(eps), min_size=int(min_rows))
    return {"seconds": perf_counter() - began}


def spanning_tree(path: str) -> Answer:
    import mlpack

    points = np.load(path)
    began = perf_counter()
    edges = mlpack.emst(points)["output"]
    return {"seconds": perf_counter() - began, "lengths": sorted(edges[:, 2])}


def leading_components(points: Any) -> Any:
    from sklearn.decomposition import PCA

    return PCA(50, random_state=0).fit_transform(points)


def open_tsne(path: str, output: str) -> Answer:
    """Timed as a whole process."""
    from openTSNE import TSNE  # type: ignore

    np.save(output, TSNE(n_jobs=-1, random_state=0).fit(leading_components(np.load(path))))
    return {}


def umap(path: str, output: str) -> Answer:
    """Warmed up on the same route: from 4,096 rows it compiles another search for neighbours."""
    from umap import UMAP  # type: ignore

    UMAP(n_epochs=11).fit(leading_components(np.load(path)[:4100]))
    began = perf_counter()
    np.save(output, UMAP().fit_transform(leading_components(np.load(path))))
    return {"seconds": perf_counter() - began}


def read(path: str) -> Answer:
    import polars  # type: ignore

    began = perf_counter()
    frame = polars.read_csv(path)
    seconds = perf_counter() - began
    sse = sum(column.var(0) * len(column) for column in frame if column.dtype.is_numeric())
    return {"seconds": seconds, "rows": len(frame), "sse": sse}


def assign(path: str, k: str, output: str) -> Answer:
    import polars

    points = project(polars.read_csv(path).to_numpy())
    model = fit_from_first_rows(points, int(k), "lloyd", 1000)
    polars.DataFrame({
        "row": np.arange(1, len(points) + 1),
        "cluster": model.labels_ + 1,
        "distance": np.linalg.norm(points - model.cluster_centers_[model.labels_], axis=1),
    }).write_csv(output)
    return {}


def film(path: str, k: str, frames: str, output: str) -> Answer:
    """A plain rotating plot. Only the drawing and the encoding are timed."""
    import matplotlib.animation  # type: ignore
    import matplotlib.figure  # type: ignore

    values = np.load(path) if path.endswith(".npy") else np.loadtxt(path, delimiter=",")[:, 1:]
    points = project(values)
    labels = fit_from_first_rows(points, int(k), "lloyd", 10).labels_
    began = perf_counter()
    figure = matplotlib.figure.Figure(figsize=(12.8, 7.2), dpi=100)
    axes = figure.add_subplot(projection="3d")
    for cluster in range(int(k)):
        axes.plot(*points[labels == cluster].T, "x")
    writer = matplotlib.animation.FFMpegWriter(
        fps=30, codec="libx264", extra_args=["-preset", "ultrafast", "-pix_fmt", "yuv420p"])
    with writer.saving(figure, output, dpi=100):
        for frame in range(int(frames)):
            axes.view_init(azim=frame)
            writer.grab_frame()
    return {"seconds": perf_counter() - began}


def mixture(path: str, k: str, iterations: str) -> Answer:
    """From the fit to the rows' assignment to the first k. That first fit is not timed."""
    from sklearn import metrics, mixture

    points = np.load(path)
    labels = metrics.pairwise_distances_argmin(points, points[:int(k)])
    groups = [points[labels == cluster] for cluster in range(int(k))]
    ridge = 1e-6 * points.var(axis=0, ddof=1).mean()
    covariances = [np.cov(group.T, ddof=0) + ridge * np.eye(points.shape[1]) for group in groups]
    model = mixture.GaussianMixture(
        int(k), tol=0, reg_covar=ridge, max_iter=int(iterations), init_params="random_from_data",
        weights_init=[len(group) / len(points) for group in groups],
        means_init=[group.mean(axis=0) for group in groups],
        precisions_init=np.linalg.inv(covariances))
    began = perf_counter()
    model.fit(points)
    return {"seconds": perf_counter() - began, "log_likelihood": model.lower_bound_}


def read_workbook(path: str) -> Answer:
    import pandas  # type: ignore

    began = perf_counter()
    frame = pandas.read_excel(path)
    seconds = perf_counter() - began
    return {"seconds": seconds, "rows": len(frame), "sse": frame.var(ddof=0).sum() * len(frame)}


if __name__ == "__main__":
    json.dump(globals()[sys.argv[1]](*sys.argv[2:]), sys.stdout)
