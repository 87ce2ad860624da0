"""The assignment's zip, from a source archive to a video made by following its readme."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Where the zip's source is ours, byte for byte, the object is copied from our build. The rest of
# the build is real: its configuration, all that the zip's renaming has touched, and the linking.
THRIFTY_COMPILER = """#!/bin/sh
for word; do
    [ "$previous" = -o ] && object=$word
    previous=$word
done
case $word:$KREEL_SANITIZE in
../src/*.c:none) cmp -s "$word" "$OURS/${word#../}" && exec cp "$OUR_BUILD/$object" "$object" ;;
esac
exec $KREEL_CC "$@"
"""


def run(command: list[str], folder: Path, **variables: str) -> bytes:
    return subprocess.run(command, cwd=folder, env={**os.environ, **variables}, check=True,
                          stdout=subprocess.PIPE).stdout


def headers(root: Path) -> dict[Path, bytes]:
    return {path.relative_to(root): path.read_bytes() for path in root.glob("src/**/*.h")}


def thumbnails(video: Path) -> bytes:
    return run(["ffmpeg", "-nostdin", "-v", "error", "-i", video.name, "-s", "64x36",
                "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], video.parent)


class Submission(unittest.TestCase):
    folder: Path
    names: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, scratch)
        source = scratch / "source archive"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", "build*", "obj-*"))
        run([str(source / "tools" / "submission"), "--mp4", "handed_in.zip"], scratch)
        with zipfile.ZipFile(scratch / "handed_in.zip") as archive:
            cls.names = archive.namelist()
            archive.extractall(scratch / "a marker's folder")
        cls.folder = scratch / "a marker's folder" / "kreel"

    def commands(self) -> dict[str, str]:
        readme = (self.folder / "readme.txt").read_text()
        return dict(re.findall(r"^(K_\w+\.\w+)\n +(.+)$", readme, re.MULTILINE))

    def test_names_have_only_letters_digits_and_underscores(self) -> None:
        for name in self.names:
            self.assertRegex(name, r"^([A-Za-z0-9_]+/)+[A-Za-z0-9_]+(\.[A-Za-z0-9]+)?$")
        self.assertEqual(len(set(self.names)), len(self.names))

    def test_the_readme_has_a_command_for_each_video(self) -> None:
        videos = {path.name: path.stat().st_size for path in (self.folder / "videos").iterdir()}
        self.assertEqual(set(self.commands()), set(videos))
        self.assertIn("K_2_F_all.avi", videos)
        self.assertGreaterEqual(len(videos), 3)
        self.assertLess(max(videos.values()), 8e6)

    def test_each_video_is_there_as_an_mp4_too(self) -> None:
        for avi in (self.folder / "videos").glob("*.avi"):
            mp4 = avi.with_suffix(".mp4")
            self.assertEqual(mp4.read_bytes()[4:8], b"ftyp")
            self.assertTrue(self.commands()[mp4.name].startswith(self.commands()[avi.name]))

    def test_following_the_readme_reproduces_a_video(self) -> None:
        name = "K_3_F_2_6.avi"
        self.assertTrue(headers(self.folder) == headers(ROOT))
        compiler = self.folder.parents[1] / "cc"
        compiler.write_text(THRIFTY_COMPILER)
        compiler.chmod(0o755)
        output = run(["sh", "-c", self.commands()[name]], self.folder, CC=str(compiler),
                     KREEL_BUILD="", OURS=str(ROOT), OUR_BUILD=os.environ["KREEL_BUILD"])
        self.assertEqual((self.folder / output.decode().strip()).resolve(),
                         (self.folder / name).resolve())
        made, sample = thumbnails(self.folder / name), thumbnails(self.folder / "videos" / name)
        stale = "the picture has changed: run tools/videos"
        self.assertEqual(len(made), len(sample), stale)
        self.assertLess(sum(abs(a - b) for a, b in zip(made, sample)) / len(made), 1, stale)
