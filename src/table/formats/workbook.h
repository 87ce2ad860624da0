// What the files that read an Excel workbook share: its XML, its number formats and its sheets.
#pragma once

#include "table/read/reading.h"
#include "util/text.h"

// As much of XML as a workbook needs. GMarkup and expat copy every name and attribute of the
// millions of cells, which alone takes longer than all of the reading here.
typedef struct {
    Span name; // without its namespace
    Span attributes;
    bool closes;   // </name>
    bool is_empty; // <name/>
} Tag;

// Removes everything up to the end of the next tag. False if there is none.
bool xml_take_tag(Span *xml, Tag *tag);

// The same for the next tag that opens a `name`. Stops at the end of the element `within`.
bool xml_take_element(Span *xml, const char *name, const char *within, Tag *tag);

// Removes the next attribute, whose name loses its namespace. False if there is none.
bool xml_take_attribute(Span *attributes, Span *name, Span *value);

// Removes the text before the next tag, and appends what it stands for.
void xml_take_text(Span *xml, Buffer *out);

// Removes the rest of the element `within`, and appends the text of its runs.
void xml_take_runs(Span *xml, const char *within, Buffer *out);

static inline bool tag_is(const Tag *tag, const char *name)
{
    return span_equal(tag->name, span_of(name));
}

// An attribute as it is written, as text for g_free, as a number cut down to `most`, and as a
// truth. One that is absent is empty, 0 or false.
Span tag_attribute(const Tag *tag, const char *name);
char *tag_text(const Tag *tag, const char *name);
size_t tag_number(const Tag *tag, const char *name, size_t most);
bool tag_flag(const Tag *tag, const char *name);

// What a cell's number stands for, as its format tells.
typedef struct {
    enum { STYLE_NUMBER, STYLE_MOMENT, STYLE_DURATION, STYLE_CODE } kind;
    char digits[28]; // of a code: a 0 for each, as in 000-00-0000
} CellStyle;

// Appends a CellStyle for each that the part defines.
void styles_read(GArray *styles, Span xml);

// The text for a cell's number: 2024-01-31 10:30:00.25, a duration's seconds, a code with its
// zeros, or the fewest digits that are the same number. False if it should stay as it is.
bool style_format(const CellStyle *style, Span number, bool from_1904, ShortText *out);

typedef struct {
    GHashTable *parts;  // a link's ID, or the end of its type, as "/styles" -> the part's path
    GPtrArray *names;   // of the sheets, the hidden ones last; ends with NULL
    GPtrArray *links;   // each sheet's ID
    Buffer strings;     // one after another
    Buffer string_ends; // a size_t for each
    GArray *styles;     // of CellStyle
    bool from_1904;     // the year from which days are counted; otherwise it is 1900
    bool uncomputed;    // its writer left the formulas for a spreadsheet to work out
} Workbook;

enum { SHEET_FEWEST_NUMBERS = 4 };

typedef struct {
    GBytes *csv;    // a line for each row from the first, without the empty columns at either side
    size_t numbers; // counted up to SHEET_FEWEST_NUMBERS, whether stored as such or as text
    size_t unsaved_formulas, durations, hidden_rows, hidden_columns;
} Sheet;

bool sheet_convert(const Reading *reading, const Workbook *book, Span xml, Sheet *sheet,
                   GError **error);
