"""Files that need another program to make them: workbooks, archives, and ones that change."""

import bz2
import gzip
import io
import lzma
import struct
import tarfile
import threading
import zipfile
import zlib
from typing import Any

from program import ProgramTest

CSV = b"name,x,y\na,1,2\nb,3,7\nc,5,3\n"
SUM_OF_SQUARES = 8 + 14
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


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


def workbook(sheets: dict[str, str], settings: str = "") -> bytes:
    """Style 1 is a built-in date, 2 a date and time, 3 a number and "days", and 4 five digits."""
    links = [("styles", "styles.xml"), ("sharedStrings", "/xl/strings.xml")]
    links += [("worksheet", f"sheets/{place}.xml") for place in range(len(sheets))]
    parts = {
        "xl/workbook.xml": f"<workbook>{settings}<sheets>" + "".join(
            f'<sheet name="{name}" sheetId="9" r:id="r{place + 2}"/>'
            for place, name in enumerate(sheets)) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>" + "".join(
            f'<Relationship Id="r{place}" Type="{LINK}/{kind}" Target="{path}"/>'
            for place, (kind, path) in enumerate(links)) + "</Relationships>",
        "xl/styles.xml":
            '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d/m/yy h:mm"/>'
            '<numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/>'
            '<numFmt numFmtId="166" formatCode="00000"/></numFmts>'
            '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/>'
            '<xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/>'
            '</cellXfs></styleSheet>',
        "xl/strings.xml":
            "<sst><si><t>name</t></si><si/><si><r><t>R&amp;</t></r><r><t>D, &#233;</t></r>"
            "<rPh><t>sound</t></rPh></si></sst>",
    }
    for place, rows in enumerate(sheets.values()):
        parts[f"xl/sheets/{place}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped({name: text.encode() for name, text in parts.items()})


def cells(*values: object) -> str:
    return "<row>" + "".join(
        f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str)
        else f"<c><v>{value}</v></c>" for value in values) + "</row>"


SHEET = cells("name", "x", "y") + cells("a", 1, 2) + cells("b", 3, 7) + cells("c", 5, 3)


def turned_png(orientation: int) -> bytes:
    """Grey levels 1, 2, 3 above 4, 5, 6."""
    exif = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 274, 3, 1, orientation, 0, 0)
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", 3, 2, 8, 0, 0, 0, 0), b"eXIf" + exif,
              b"IDAT" + zlib.compress(b"\0\1\2\3\0\4\5\6"), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def turned_tiff(orientation: int) -> bytes:
    """The same picture."""
    tags = {256: 3, 257: 2, 258: 8, 259: 1, 262: 1, 273: 8, 274: orientation, 278: 2, 279: 6}
    return (b"II*\0" + struct.pack("<I6BH", 14, 1, 2, 3, 4, 5, 6, len(tags))
            + b"".join(struct.pack("<HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
            + bytes(4))


class Reading(ProgramTest):
    def read(self, contents: bytes, options: str = "") -> Any:
        (self.folder / "input").write_bytes(contents)
        return self.report(f"run input -k 1 --raw {options}")

    def test_a_workbooks_padded_codes_keep_their_zeros_and_are_not_clustered(self) -> None:
        rows = "".join(f'<row><c s="4"><v>{code}</v></c><c><v>{x}</v></c></row>'
                       for code, x in ((712, 1.5), (90210, 2.5), (712, 4)))
        report = self.read(workbook({"a": cells("area", "x") + rows}), "--table out.csv")
        self.assertEqual(report["input"]["features"], ["x"])
        self.assertEqual([row[0] for row in self.table("out.csv")[1:]], ["00712", "90210", "00712"])

    def test_na_is_a_value_among_codes_and_missing_among_words(self) -> None:
        for first, second, options, dropped in (("EU", "APAC", "", 0), ("EU", "APAC", "--na NA", 2),
                                                ("red", "blue", "", 2), ("YES", "NO", "", 2)):
            text = "kind,x\n" + f"{first},1.5\n{second},2\nNA,3\n" * 2
            report = self.read(text.encode(), f"-f x,kind {options}")["input"]
            self.assertEqual(report["dropped_rows"], dropped)
            self.assertEqual("kind=NA" in report["features"], not dropped)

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

    def test_packed_files_read_as_plain_ones(self) -> None:
        clutter = {"__MACOSX/._t.csv": b"\0", "README.txt": b"About 1 table", "d/t.csv": CSV}
        for contents in (gzip.compress(CSV), bz2.compress(CSV), lzma.compress(CSV),
                         gzip.compress(CSV[:12]) + gzip.compress(CSV[12:]), zipped(clutter),
                         tarred(clutter), zipped({"données.csv": CSV}), zipped({"x.npy": ARRAY}),
                         zipped({"t.csv.gz": gzip.compress(CSV)}),
                         zipped({"t.xlsx": workbook({"One": SHEET})})):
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

    def test_a_workbook_gives_its_values(self) -> None:
        sheet = (
            '<row r="3"><c r="B3" t="s"><v>0</v></c><c r="C3" t="str"><f>"x"</f><v>x</v></c>'
            '<c r="D3" t="inlineStr"><is><t>y</t></is></c><c r="H3" s="1"/></row>'
            '<row r="4"><c r="B4" t="s"><v>2</v></c><c r="C4"><v>1</v></c>'
            '<c r="D4" s="3"><f>C4&lt;2</f><v>2</v></c></row>'
            '<row r="6"><c r="B6" s="1"><v>45322</v></c><c><v>3</v></c><c><v>7</v></c></row>'
            '<row r="7"><c r="B7" s="2"><v>59.75</v></c><c><v>5</v></c><c><v>3</v></c></row>'
            '<row r="8"><c r="B8" t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>'
            '<row r="9"><c r="A9" s="1"/></row>')
        self.assertIsTheTable(workbook({"One": sheet}))
        self.assertEqual(self.row_names(workbook({"One": sheet})),
                         ["R&D, é", "2024-01-31", "1900-02-28 18:00:00", "TRUE"])
        from_1904 = workbook({"One": sheet}, '<workbookPr date1904="1"/>')
        self.assertEqual(self.row_names(from_1904)[1], "2028-02-01")

    def test_the_first_sheet_with_numbers_is_read(self) -> None:
        contents = workbook({"Cover": cells("Hello"), "Data": SHEET, "Other": cells(1, 2, 3, 5)})
        self.assertIsTheTable(contents)
        self.assertIn('read "Data"', self.kreel("inspect input").stderr)
        self.assertEqual(self.read(contents, "--sheet other")["input"]["rows"], 1)
        self.assertEqual(self.row_names(contents, "--transpose"), ["x", "y"])

    def test_a_fault_in_a_sheet_gives_its_row(self) -> None:
        sheet = SHEET + cells("d", "oops", 1).replace("<row>", '<row r="9">')
        self.assertRefused(workbook({"One": sheet}), "line 9, column 2")

    def test_pictures_are_turned_as_their_tags_say(self) -> None:
        shown = ["123456", "321654", "654321", "456123", "142536", "415263", "635241", "362514"]
        for orientation, levels in enumerate(shown, 1):
            for picture in (turned_png, turned_tiff):
                self.read(picture(orientation), "--table pixels.csv --force")
                self.assertEqual("".join(row[0] for row in self.table("pixels.csv")[1:]), levels)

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
