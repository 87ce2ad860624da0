"""The rows for export. kreel is timed as a whole process, and a peer only while it makes frames."""

from pathlib import Path

from .files import EIGHT_COLUMNS, TEN_MILLION, K
from .harness import ROOT, Bench, Failure, Figure, Outcome, Row, Trial

DIABETES = ROOT / "data" / "diabetes.csv"
SIZE = "1280x720"
RATE = "frames/s"
FFMPEG = ["ffmpeg", "-v", "error", "-y"]

# The encoder alone is given a short stretch of kreel's own frames, many times over.
CLIP_FRAMES = 60
CLIP_LOOPS = 20


def count_frames(bench: Bench, video: Path) -> int:
    probe = bench.run("ffprobe", "-v", "error", "-count_packets", "-show_streams", "-of", "json",
                      video)
    stream = probe.json()["streams"][0]
    if f"{stream['width']}x{stream['height']}" != SIZE or stream["codec_name"] != "mjpeg":
        raise Failure(f"{video.name} is not Motion JPEG of {SIZE}")
    return int(stream["nb_read_packets"])


def export(bench: Bench, path: Path, k: int) -> tuple[Outcome, Figure]:
    """The run, and its frames a second."""
    video = bench.outputs / "kreel.avi"
    outcome = bench.kreel("export", path, "-k", k, "--size", SIZE, "-o", video, "--force")
    return outcome, Figure(count_frames(bench, video) / outcome.seconds, outcome.peak_bytes)


def against_matplotlib(bench: Bench, path: Path, k: int, peer_frames: int) -> Trial:
    _, ours = export(bench, path, k)
    video = bench.outputs / "peer.avi"
    theirs, _ = bench.peer("film", path, k, peer_frames, video)
    return Trial(ours, Figure(count_frames(bench, video) / theirs.value, theirs.peak_bytes))


def against_encoder(bench: Bench) -> Trial:
    _, ours = export(bench, DIABETES, 2)
    clip = bench.outputs / "clip.yuv"
    raw = ["-f", "rawvideo", "-pix_fmt", "yuvj420p"]
    bench.run(*FFMPEG, "-ss", 5, "-i", bench.outputs / "kreel.avi", "-frames", CLIP_FRAMES, *raw,
              clip)
    video = bench.outputs / "peer.avi"
    theirs = bench.run(*FFMPEG, "-stream_loop", CLIP_LOOPS, *raw, "-s", SIZE, "-i", clip, "-c:v",
                       "mjpeg", "-q:v", 3, "-huffman", "default", video)
    return Trial(ours, Figure(count_frames(bench, video) / theirs.seconds, theirs.peak_bytes))


def measure_largest(bench: Bench) -> Trial:
    outcome, _ = export(bench, bench.inputs.csv(TEN_MILLION), K)
    return Trial(Figure(outcome.seconds, outcome.peak_bytes))


ROWS = [
    Row("export-diabetes", f"Export the diabetes video, {SIZE}",
        lambda bench: against_matplotlib(bench, DIABETES, 2, 120), 20, "matplotlib", RATE),
    Row("export-encoder", "The same, against encoding and no drawing", against_encoder, None,
        "FFmpeg", RATE),
    Row("export-million", f"Export {EIGHT_COLUMNS}",
        lambda bench: against_matplotlib(bench, bench.inputs.npy(EIGHT_COLUMNS), K, 12), 50,
        "matplotlib", RATE),
    Row("export-largest", f"A {TEN_MILLION} CSV to a finished video", measure_largest, 20,
        peak_limit=2e9),
]
