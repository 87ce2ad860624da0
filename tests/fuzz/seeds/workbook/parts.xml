<sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>x_x0041_</t></is></c></row><row><c r="B3" s="1"><v>45322.5</v></c><c><f>1</f><v>5.0999999999999996</v></c></row><row><c r="B4" t="b"><v>1</v></c><c t="str"><v>2</v></c></row></sheetData><col min="1" max="2" hidden="1"/><mergeCell ref="B3:C4"/>
<sst><si><t><![CDATA[a]]><!-- b -->&amp;&#233;</t><rPh><t>b</t></rPh></si></sst>
<numFmt numFmtId="164" formatCode="d h"/><cellXfs><xf/><xf numFmtId="164"/></cellXfs>
<workbookPr date1904="1"/><calcPr fullCalcOnLoad="1"/><sheet name="A" r:id="a"/><sheet name="B" state="hidden" r:id="a"/>
<Relationship Id="a" Target="a.xml"/><Relationship Type="/styles" Target="styles.xml"/><Relationship Type="/sharedStrings" Target="/xl/strings.xml"/>
<Relationship Type="/officeDocument" Target="xl/../xl/workbook.xml"/>
