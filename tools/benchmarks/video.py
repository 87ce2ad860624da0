"""The rows for export. kreel is timed as a whole process, and a peer only while it makes frames."""

from pathlib import Path

from .files import EIGHT_COLUMNS, TEN_MILLION, K
from .harness import ROOT, Bench, Failure, Figure, Outcome, Row, Trial

DIABETES = ROOT / "data" / "diabetes.csv"
SIZE = "1280x720"
RATE = "frames/s"
FFMPEG = ["ffmpeg", "-v", "error", "-y"]

# As in src/encode/codec.c.
X264 = ["-c:v", "libx264", "-preset", "ultrafast", "-qp", "30", "-x264-params",
        "cabac=1:deblock=1:subme=1:8x8dct=1:partitions=p8x8"]


def count_frames(bench: Bench, video: Path) -> int:
    probe = bench.run("ffprobe", "-v", "error", "-count_packets", "-show_streams", "-of", "json",
                      video)
    stream = probe.json()["streams"][0]
    if f"{stream['width']}x{stream['height']}" != SIZE or stream["codec_name"] != "h264":
        raise Failure(f"{video.name} is not H.264 of {SIZE}")
    return int(stream["nb_read_packets"])


def export(bench: Bench, path: Path, k: int, suffix: str = ".avi") -> tuple[Outcome, Figure]:
    """The run, and its frames a second."""
    video = bench.outputs / f"kreel{suffix}"
    outcome = bench.kreel("export", path, "-k", k, "--size", SIZE, "-o", video, "--force")
    return outcome, Figure(count_frames(bench, video) / outcome.seconds, outcome.peak_bytes)


def against_matplotlib(bench: Bench, path: Path, k: int, peer_frames: int,
                       suffix: str = ".avi") -> Trial:
    _, ours = export(bench, path, k, suffix)
    video = bench.outputs / f"peer{suffix}"
    theirs, _ = bench.peer("film", path, k, peer_frames, video)
    return Trial(ours, Figure(count_frames(bench, video) / theirs.value, theirs.peak_bytes))


def against_encoder(bench: Bench) -> Trial:
    """x264 is given all of kreel's own frames, decoded beforehand."""
    _, ours = export(bench, DIABETES, 2)
    frames = bench.outputs / "frames.y4m"
    bench.run(*FFMPEG, "-i", bench.outputs / "kreel.avi", frames)
    video = bench.outputs / "peer.avi"
    theirs = bench.run(*FFMPEG, "-i", frames, *X264, video)
    frames.unlink()
    return Trial(ours, Figure(count_frames(bench, video) / theirs.seconds, theirs.peak_bytes))


def measure_largest(bench: Bench) -> Trial:
    outcome, _ = export(bench, bench.inputs.csv(TEN_MILLION), K)
    return Trial(Figure(outcome.seconds, outcome.peak_bytes))


ROWS = [
    Row("export-diabetes", f"Export the diabetes video, {SIZE}",
        lambda bench: against_matplotlib(bench, DIABETES, 2, 120), 10, "matplotlib", RATE),
    Row("export-mp4", "The same, as an MP4",
        lambda bench: against_matplotlib(bench, DIABETES, 2, 120, ".mp4"), 10, "matplotlib", RATE),
    Row("export-encoder", "The same, against encoding and no drawing", against_encoder, 0.8,
        "x264", RATE),
    Row("export-million", f"Export {EIGHT_COLUMNS}",
        lambda bench: against_matplotlib(bench, bench.inputs.npy(EIGHT_COLUMNS), K, 12), 50,
        "matplotlib", RATE),
    Row("export-largest", f"A {TEN_MILLION} CSV to a finished video", measure_largest, 20,
        peak_limit=2e9),
]
