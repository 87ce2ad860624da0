"""Pictures as data, against what ImageMagick shows of them."""

import shlex
import struct
import subprocess
import zlib

from program import ProgramTest

PLASMA = "-seed 1 -size 24x16 plasma:red-blue -depth 8"
ALPHA = "( -size 24x16 gradient: ) -alpha off -compose copy-opacity -composite"


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


class Pictures(ProgramTest):
    def convert(self, line: str) -> bytes:
        return subprocess.run(["convert", *shlex.split(line)], cwd=self.folder, check=True,
                              stdout=subprocess.PIPE).stdout

    def shown(self, name: str) -> list[float]:
        return list(self.convert(f"{name} -auto-orient -background white -alpha remove"
                                 " -colorspace sRGB -depth 8 rgb:-"))

    def read(self, name: str) -> list[float]:
        self.kreel(f"run {name} -k 1 --table pixels.csv --force")
        return [float(cell) for row in self.table("pixels.csv")[1:] for cell in row[:3]]

    def test_every_kind_reads_as_a_viewer_shows_it(self) -> None:
        kinds = [
            ("plain.png", "", 0), ("plain.bmp", "", 0), ("plain.tif", "-compress lzw", 0),
            ("plain.gif", "", 0), ("palette.png", "-colors 9 -type palette", 0),
            ("grey.png", "-colorspace gray", 0), ("bits.png", "-monochrome", 0),
            ("deep.png", "-define png:bit-depth=16", 0),
            ("deep-grey.png", "-colorspace gray -define png:bit-depth=16", 1),
            ("alpha.png", ALPHA, 1), ("grey-alpha.png", f"-colorspace gray {ALPHA}", 1),
            ("colour.jpg", "-sampling-factor 1x1", 3), ("grey.jpg", "-colorspace gray", 1),
            ("progressive.jpg", "-sampling-factor 1x1 -interlace plane", 3),
        ]
        for name, how, slack in kinds:
            with self.subTest(name):
                self.convert(f"{PLASMA} {how} {name}")
                pairs = zip(self.read(name), self.shown(name), strict=True)
                self.assertLessEqual(max(abs(a - b) for a, b in pairs), slack)

    def test_exif_turns_it(self) -> None:
        plain = self.convert(f"{PLASMA} -sampling-factor 1x1 jpg:-")
        for orientation in range(1, 9):
            exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0)
            segment = b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif
            (self.folder / "turned.jpg").write_bytes(plain[:2] + segment + plain[2:])
            pairs = zip(self.read("turned.jpg"), self.shown("turned.jpg"), strict=True)
            self.assertLessEqual(max(abs(a - b) for a, b in pairs), 3, orientation)

    def test_repainted_has_exactly_the_centres_colours(self) -> None:
        self.convert(f"{PLASMA} photo.png")
        for command in ("run", "cluster", "export -o still.png"):
            self.kreel(f"{command} photo.png -k 4 --repainted out.png --centres centres.csv"
                       " --table pixels.csv --force")
            centres = [[int(float(cell) + 0.5) for cell in row[-3:]]
                       for row in self.table("centres.csv")[1:]]
            wanted = [level for row in self.table("pixels.csv")[1:]
                      for level in centres[int(row[3]) - 1]]
            self.assertEqual(self.shown("out.png"), wanted)
            self.assertEqual(self.convert("out.png -format %wx%h info:"), b"24x16")

    def test_colours_are_not_standardised(self) -> None:
        self.convert(f"{PLASMA} photo.png")
        self.assertEqual(self.report("run photo.png -k 3")["result"],
                         self.report("run photo.png -k 3 --raw")["result"])

    def test_refusals(self) -> None:
        self.convert("-size 9x9 xc:red xc:blue xc:white +append flag.png")
        self.refused("run flag.png -k 4", "only 3 colours", 1)
        self.refused("run flag.png --repainted out.jpg", ".png")
        self.refused("run sample:iris --repainted out.png", "no picture")
        self.refused("run flag.png --repainted flag.png --force", "flag.png", 1)

        header = chunk(b"IHDR", struct.pack(">IIBBBBB", 12000, 11000, 8, 2, 0, 0, 0))
        (self.folder / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"x"))
        self.refused("run huge.png", "12000 x 11000, and the limit is 120,000,000 pixels", 1)

        whole = self.convert("-seed 1 -size 200x200 plasma: jpg:-")
        (self.folder / "half.jpg").write_bytes(whole[:len(whole) // 2])
        self.refused("run half.jpg", "damaged", 1)
