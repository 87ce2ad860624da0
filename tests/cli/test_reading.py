"""Files that need another program to make them: archives, pictures, and ones that change."""

import bz2
import gzip
import io
import lzma
import pickle
import struct
import subprocess
import tarfile
import threading
import zipfile
import zlib
from typing import Any

from program import ProgramTest

CSV = b"name,x,y\na,1,2\nb,3,7\nc,5,3\n"
SUM_OF_SQUARES = 8 + 14


def zipped(members: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return out.getvalue()


def tarred(members: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, contents in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(contents)
            archive.addfile(entry, io.BytesIO(contents))
    return out.getvalue()


def npy(kind: str, shape: tuple[int, ...], data: bytes) -> bytes:
    header = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data


ARRAY = npy("<f8", (3, 2), struct.pack("<6d", 1, 2, 3, 7, 5, 3))


def turned_png(orientation: int) -> bytes:
    """Grey levels 1, 2, 3 above 4, 5, 6."""
    exif = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 274, 3, 1, orientation, 0, 0)
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", 3, 2, 8, 0, 0, 0, 0), b"eXIf" + exif,
              b"IDAT" + zlib.compress(b"\0\1\2\3\0\4\5\6"), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def turned_tiff(orientation: int, others: dict[int, int] | None = None) -> bytes:
    """The same picture."""
    tags = {256: 3, 257: 2, 258: 8, 259: 1, 262: 1, 273: 8, 274: orientation, 278: 2, 279: 6}
    tags.update(others or {})
    return (b"II*\0" + struct.pack("<I6BH", 14, 1, 2, 3, 4, 5, 6, len(tags))
            + b"".join(struct.pack("<HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
            + bytes(4))


class ReadingTest(ProgramTest):
    def read(self, contents: bytes, options: str = "") -> Any:
        (self.folder / "input").write_bytes(contents)
        return self.report(f"run input -k 1 --raw {options}")

    def assertIsTheTable(self, contents: bytes, options: str = "") -> None:
        report = self.read(contents, options)
        self.assertEqual(report["input"]["rows"], 3)
        self.assertClose([report["result"]["sse"]], [SUM_OF_SQUARES])

    def assertRefused(self, contents: bytes, words: str, options: str = "",
                      status: int = 1) -> None:
        (self.folder / "input").write_bytes(contents)
        self.refused(f"inspect input {options}", words, status)

    def row_names(self, contents: bytes, options: str = "") -> list[str]:
        self.read(contents, f"{options} --assignments rows.csv --force")
        return [row[1] for row in self.table("rows.csv")[1:]]


class Reading(ReadingTest):
    def test_na_is_a_value_among_codes_and_missing_among_words(self) -> None:
        for first, second, options, dropped in (("EU", "APAC", "", 0), ("EU", "APAC", "--na NA", 2),
                                                ("red", "blue", "", 2), ("YES", "NO", "", 2)):
            text = "kind,x\n" + f"{first},1.5\n{second},2\nNA,3\n" * 2
            report = self.read(text.encode(), f"-f x,kind {options}")["input"]
            self.assertEqual(report["dropped_rows"], dropped)
            self.assertEqual("kind=NA" in report["features"], not dropped)

    def test_packed_files_read_as_plain_ones(self) -> None:
        clutter = {"__MACOSX/._t.csv": b"\0", "README.txt": b"About 1 table", "d/t.csv": CSV}
        for contents in (gzip.compress(CSV), bz2.compress(CSV), lzma.compress(CSV),
                         gzip.compress(CSV[:12]) + gzip.compress(CSV[12:]), zipped(clutter),
                         tarred(clutter), zipped({"données.csv": CSV}), zipped({"x.npy": ARRAY}),
                         zipped({"t.csv.gz": gzip.compress(CSV)})):
            self.assertIsTheTable(contents)

    def test_sheet_chooses_a_member(self) -> None:
        contents = zipped({"a.csv": b"1\n", "données/b.csv": CSV})
        for name in ("données/b.csv", "b.csv", "b", "2"):
            self.assertIsTheTable(contents, f"--sheet {name}")
        self.assertRefused(contents, '"a.csv"', "--sheet c", 2)

    def test_bad_archives_are_refused(self) -> None:
        self.assertRefused(gzip.compress(CSV * 999)[:-20], "damaged or cut short")
        self.assertRefused(gzip.compress(CSV * 999, 0).replace(b"c,5", b"c,6", 1), "damaged")
        self.assertRefused(zipped({"content.xml": b"<a/>"}), "OpenDocument")
        self.assertRefused(gzip.compress(b"1,2\n" * 2_500_000) * 400, "which is the limit")

    def test_pictures_are_turned_as_their_tags_say(self) -> None:
        shown = ["123456", "321654", "654321", "456123", "142536", "415263", "635241", "362514"]
        for orientation, levels in enumerate(shown, 1):
            for picture in (turned_png, turned_tiff):
                self.read(picture(orientation), "--table pixels.csv --force")
                self.assertEqual("".join(row[0] for row in self.table("pixels.csv")[1:]), levels)

    def test_pictures_that_would_come_out_black_or_in_part_are_refused(self) -> None:
        for tags in ({322: 16, 323: 16}, {259: 6}, {259: 7}):
            self.assertRefused(turned_tiff(1, tags), "this TIFF has tiles or JPEG")
        for tags in ({339: 2}, {258: 16, 256: 1, 339: 3}):
            self.assertRefused(turned_tiff(1, tags), "signed or floating-point")
        for tags in ({258: 12, 256: 2}, {258: 4, 262: 0}, {258: 16, 262: 5}, {262: 6}):
            self.assertRefused(turned_tiff(1, tags), "a rare kind of colours")
        self.assertRefused(b"RIFF\x40\0\0\0WEBPVP8X\x0a\0\0\0\2" + bytes(50), "is animated")
        subprocess.run("convert -seed 1 -size 40x30 plasma: whole.gif".split(), cwd=self.folder,
                       check=True)
        gif = (self.folder / "whole.gif").read_bytes()
        self.assertEqual(self.read(gif + b"junk")["input"]["rows"], 40 * 30)
        for size in (8, 400, len(gif) - 300, len(gif) - 3):
            self.assertRefused(gif[:size], "cut short")

    def test_the_tags_of_a_tiff_in_colour_are_followed(self) -> None:
        def tiff(definition: str) -> bytes:
            subprocess.run(f"convert xc:#C8643233 -type TrueColorAlpha -depth 16 {definition} t.tif"
                           .split(), cwd=self.folder, check=True)
            return (self.folder / "t.tif").read_bytes()

        self.assertRefused(tiff("-define quantum:format=signed"), "signed or floating-point")
        for alpha in ("associated", "unassociated"):
            self.read(tiff(f"-define tiff:alpha={alpha}"), "--table pixels.csv --force")
            self.assertEqual(self.table("pixels.csv")[1][:3], ["244", "224", "214"])

    def test_other_programs_files_are_named_and_not_taken_for_utf_16(self) -> None:
        for name, contents in (("SPSS", b"$FL2@(#) IBM SPSS STATISTICS" + bytes(99)),
                               ("R workspace", gzip.compress(b"RDX3\nX\n\0\0\0\3")),
                               ("R object", gzip.compress(b"X\n\0\0\0\3\0\4\2\2")),
                               ("HEIC", b"\0\0\0\x18ftypheic" + bytes(99)),
                               ("pickle", pickle.dumps(list(range(9)), 5)),
                               ("no format that kreel reads", bytes(range(256)))):
            self.assertRefused(contents, name)
            self.assertNotIn("utf-16", self.kreel("inspect input", 1).stderr)

    def test_labels_come_from_an_array(self) -> None:
        for labels in (npy("<i2", (3,), struct.pack("<3h", 4, 5, 4)),
                       npy("<U2", (3,), "4\x005\x004\x00".encode("utf-32-le"))):
            (self.folder / "labels.npy").write_bytes(labels)
            self.assertEqual(self.row_names(ARRAY, "--labels labels.npy"), ["4", "5", "4"])

    def test_other_labels_do_not_make_the_class_a_feature(self) -> None:
        self.write("labels", "p\nq\np\n")
        self.assertIsTheTable(b"x,y,class\n1,2,0\n3,7,1\n5,3,1\n", "--labels labels")

    def test_text_in_another_encoding_is_reported(self) -> None:
        self.assertIsTheTable(CSV.decode().encode("utf-16"), "--encoding utf-16")
        self.assertRefused(CSV.decode().encode("utf-16-le"), "--encoding")
        (self.folder / "input").write_bytes(CSV.replace(b"b,", b"\xe9,"))
        self.assertIn("--encoding", self.kreel("inspect input").stderr)

    def test_a_file_that_is_written_again_meanwhile_kills_nothing(self) -> None:
        path = self.folder / "busy.csv"
        path.touch()
        stop = threading.Event()

        def rewrite() -> None:
            while not stop.wait(0.01):
                path.write_bytes(b"1.5,2.5\n3.5,0.5\n" * 500_000)

        writer = threading.Thread(target=rewrite)
        writer.start()
        self.addCleanup(writer.join)
        self.addCleanup(stop.set)
        for _ in range(20):
            self.assertIn(self.start("inspect busy.csv").wait(), (0, 1))
