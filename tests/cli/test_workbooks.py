"""Excel workbooks, as the programs that write them lay them out."""

import test_reading
from test_reading import zipped

LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
FORMATS: list[int | str] = [
    14, "d/m/yy h:mm", "[Red]0 &quot;days&quot;", "00000", r"000\-00\-0000", "h:mm:ss.00", 32,
    "mm:ss.00", "[mm]", "[h]:mm:ss", 45]


def parts_of(sheets: dict[str, str], settings: str = "") -> dict[str, str]:
    """A sheet is its rows, or all that is in <worksheet>. Style n + 1 has the nth of FORMATS."""
    links = [("styles", "styles.xml"), ("sharedStrings", "/xl/strings.xml")]
    links += [("worksheet", f"sheets/{place}.xml") for place in range(len(sheets))]
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{LINK}/officeDocument" '
                       'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f"<workbook>{settings}<sheets>" + "".join(
            f'<sheet name="{name}" sheetId="9" r:id="r{place + 2}"/>'
            for place, name in enumerate(sheets)) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>" + "".join(
            f'<Relationship Id="r{place}" Type="{LINK}/{kind}" Target="{path}"/>'
            for place, (kind, path) in enumerate(links)) + "</Relationships>",
        "xl/styles.xml":
            "<styleSheet><numFmts>" + "".join(
                f'<numFmt numFmtId="{164 + place}" formatCode="{code}"/>'
                for place, code in enumerate(FORMATS))
            + '</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/>' + "".join(
                f'<xf numFmtId="{code if isinstance(code, int) else 164 + place}"/>'
                for place, code in enumerate(FORMATS)) + "</cellXfs></styleSheet>",
        "xl/strings.xml":
            "<sst><si><t>name</t></si><si/><si><r><t>R&amp;</t></r><r><t>D, &#233;</t></r>"
            "<rPh><t>sound</t></rPh></si></sst>",
    }
    for place, rows in enumerate(sheets.values()):
        inside = rows if "<sheetData>" in rows else f"<sheetData>{rows}</sheetData>"
        parts[f"xl/sheets/{place}.xml"] = f"<worksheet>{inside}</worksheet>"
    return parts


def packed(parts: dict[str, str]) -> bytes:
    return zipped({name: text.encode() for name, text in parts.items()})


def workbook(sheets: dict[str, str], settings: str = "") -> bytes:
    return packed(parts_of(sheets, settings))


def merged(rows: str, *ranges: str) -> bytes:
    merges = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
    return workbook({"One": f"<sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells>"})


def cells(*values: object) -> str:
    return "<row>" + "".join(
        f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str)
        else "<c/>" if value is None else f"<c><v>{value}</v></c>" for value in values) + "</row>"


SHEET = cells("name", "x", "y") + cells("a", 1, 2) + cells("b", 3, 7) + cells("c", 5, 3)


class Workbooks(test_reading.ReadingTest):
    def written(self, contents: bytes, options: str = "") -> list[list[str]]:
        """The cells that --table gives back, without the cluster."""
        self.read(contents, f"{options} --table out.csv --force")
        return [row[:-1] for row in self.table("out.csv")]

    def notices(self) -> str:
        return self.kreel("inspect input").stderr

    def test_a_workbooks_padded_codes_keep_their_zeros_and_are_not_clustered(self) -> None:
        rows = "".join(f'<row><c s="4"><v>{code}</v></c><c><v>{x}</v></c></row>'
                       for code, x in ((712, 1.5), (90210, 2.5), (712, 4)))
        report = self.read(workbook({"a": cells("area", "x") + rows}), "--table out.csv")
        self.assertEqual(report["input"]["features"], ["x"])
        self.assertEqual([row[0] for row in self.table("out.csv")[1:]], ["00712", "90210", "00712"])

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
        self.assertRefused(workbook({"One": sheet.replace(">b<", '>b\n"b<')}), "line 9, column 2")

    def test_parts_are_found_by_their_links(self) -> None:
        sheet = SHEET.replace('<c t="inlineStr"><is><t>name</t></is>', '<c t="s"><v>0</v>')
        for old, new in (("workbook.xml", "book2.xml"), ("xl/", ""),
                         ('"/xl/strings', '"../XL/Strings'), ("<t>name", "<t><![CDATA[na]]>me"),
                         ("<v>7</v>", "<!-- <v>'1</v> --><v><![CDATA[7]]></v>")):
            contents = packed({name.replace(old, new): text.replace(old, new)
                               for name, text in parts_of({"One": sheet}).items()})
            self.assertIsTheTable(contents)
            self.assertEqual(self.written(contents)[0], ["name", "x", "y"])
        self.assertIsTheTable(zipped({"~$t.xlsx": b"\4Anna", "t.xlsx": contents}))

    def test_a_lost_part_is_not_read_as_empty(self) -> None:
        whole = parts_of({"One": SHEET})
        for lost in ("xl/strings.xml", "xl/styles.xml", "xl/sheets/0.xml"):
            self.assertRefused(packed({name: whole[name] for name in whole if name != lost}), lost)
        self.assertRefused(workbook({"One": SHEET + '<row><c t="s"><v>3</v></c></row>'}), "lost")
        self.assertRefused(packed({**whole, "xl/workbook.xml": "<document/>"}), "Office document")

    def test_a_merged_cell_stands_in_each_row_and_column_that_it_covers(self) -> None:
        rows = (cells("shop", "x", "y") + cells("north", 1.5, 2) + cells(None, 3, None)
                + cells("hidden", 5, 3) + cells("south", 4, 6) + cells(None, None, None)
                + cells("east", 2, 9))
        self.assertEqual(
            self.written(merged(rows, "B3:C3", "A5:A6", "B5:B6", "C5:C6", "A2:A4"))[1:],
            [["north", "1.5", "2"], ["north", "3", "3"], ["north", "5", "3"], ["south", "4", "6"],
             ["east", "2", "9"]])

    def test_merged_headings_name_their_columns_and_a_merged_title_does_not(self) -> None:
        rows = (cells("Shops") + cells("shop", "old", None, "new") + cells(None, *"xyxy")
                + "".join(cells(f"s{i}", i / 2, i * i, 9.5 - i, i % 3) for i in range(9)))
        report = self.read(merged(rows, "A1:E1", "A2:A3", "B2:C2", "D2:E2"))
        self.assertEqual(report["input"]["features"], ["old x", "old y", "new x", "new y"])

    def test_formulas_that_were_never_computed_are_missing(self) -> None:
        sheet = {"One": SHEET + cells("d", 0, 0).replace("<v>", "<f>B2*2</f><v>", 1)}
        self.assertEqual(self.read(workbook(sheet))["input"]["rows"], 4)
        self.assertIsTheTable(workbook(sheet, '<calcPr fullCalcOnLoad="1"/>'))
        self.assertIn("1 formula that nothing has computed", self.notices())

    def test_numbers_stored_as_text_are_numbers_when_a_sheet_is_chosen(self) -> None:
        text = cells(*"nxy") + cells(*"a12") + cells(*"b37") + cells(*"c53")
        self.assertIsTheTable(workbook({"Data": text, "Other": cells(1, 2, 3, 5)}))

    def test_formats_give_codes_times_and_seconds(self) -> None:
        day = 24 * 60 * 60
        stored = [1234567, 37800.25 / day, 0.4375, 83.45 / day, 1.5, 1.5, 90 / day]
        row = "".join(f'<c s="{5 + place}"><v>{n}</v></c>' for place, n in enumerate(stored))
        contents = workbook({"One": cells(*"abcdefg") + f"<row>{row}</row>"})
        self.assertEqual(self.written(contents, "--header yes -f d,e,f,g")[1],
                         ["001-23-4567", "10:30:00.250", "10:30:00", "83.45", "129600", "129600",
                          "90"])
        self.assertIn("4 durations in seconds", self.notices())

    def test_hidden_rows_and_columns_are_read_and_said_to_be(self) -> None:
        rows = SHEET.replace("<row><c", '<row hidden="1"><c').replace(' hidden="1"', "", 2)
        self.assertIsTheTable(workbook({"One": '<cols><col min="3" max="9" hidden="true"/></cols>'
                                        f'<sheetData>{rows}<row hidden="1"/></sheetData>'}))
        self.assertIn("2 rows that the sheet hides", self.notices())
        self.assertIn("1 column that the sheet hides", self.notices())

    def test_a_table_that_is_not_ascii_is_marked_as_utf_8_for_excel(self) -> None:
        for name, start in (("name", b"name,"), ("Größe", "\ufeffGröße,".encode())):
            self.read(workbook({"One": SHEET.replace("name", name)}), "--table out.csv --force")
            self.assertTrue((self.folder / "out.csv").read_bytes().startswith(start))

    def test_excels_lock_file_is_told_from_its_workbook(self) -> None:
        (self.folder / "~$t.xlsx").write_bytes(b"\4Anna" + bytes(160))
        self.refused("inspect ~$t.xlsx", "lock file", 1)
