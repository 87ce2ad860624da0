#include "table/formats/formats.h"

#include "table/formats/archive.h"

enum { MOST_LAYERS = 4, BYTES_TO_RECOGNISE = 1 << 10 };

typedef struct {
    const char *name;
    bool (*recognise)(const Reading *reading); // NULL for anything
    bool (*read)(Reading *reading, GError **error);
    bool is_text;
    bool has_sheets;
    bool transposes;
} Format;

// The first that recognises a file reads it. Those that are not text come first.
static const Format formats[] = {
    {"an Excel workbook", workbook_recognise, workbook_read, .has_sheets = true,
     .transposes = true},
    {"a NumPy array", npy_recognise, npy_read, .transposes = true},
    {"a picture", picture_recognise, picture_read, .is_text = false},
    {"ARFF", arff_recognise, arff_read, .is_text = true},
    {"LIBSVM", libsvm_recognise, libsvm_read, .is_text = true},
    {"delimited text", NULL, delimited_read, .is_text = true, .transposes = true},
};

// Formats that are known only so that they can be refused by name.
static const char save[] = "save the table in it as CSV UTF-8";
static const char from_r[] = "load it and call write.csv(x, 'table.csv')";
static const char as_picture[] = "save it as PNG or JPEG";

static const struct {
    const char *start; // a pattern, as for starts_like
    const char *name;
    const char *way_out;
} foreign[] = {
    {"PAR1\x15", "a Parquet file", "convert it, as with pandas.read_parquet(FILE).to_csv(...)"},
    {"ARROW1", "a Feather file", "convert it, as with pandas.read_feather(FILE).to_csv(...)"},
    {"FEA1", "a Feather file", "convert it, as with pandas.read_feather(FILE).to_csv(...)"},
    {"MATLAB 5.0 MAT", "a MATLAB file", "load it and call writematrix(X, 'table.csv')"},
    {"MATLAB 7.3 MAT", "a MATLAB file", "load it and call writematrix(X, 'table.csv')"},
    {"\xD0\xCF\x11\xE0", "an old Excel workbook (.xls), or one with a password",
     "save it as .xlsx without one, or as CSV UTF-8"},
    {"%%MatrixMarket", "a Matrix Market file, whose lines are entries and not rows",
     "save the whole matrix, as with numpy.save and scipy.io.mmread(FILE).toarray()"},
    {"\x89HDF", "an HDF5 file", "save the array in it as .npy or CSV"},
    {"\x28\xB5\x2F\xFD", "a Zstandard archive", "unpack it first"},
    {"$FL?@(#)", "an SPSS file", save},
    {"<stata_dta>", "a Stata file", save},
    {"RDX?\nX\n", "an R workspace", from_r},
    {"X\n~~~", "an R object", from_r},
    {"\x80?\x95", "a Python pickle", "load it, and save the table with to_csv or numpy.save"},
    {"????ftyphe", "a HEIC picture", as_picture},
    {"????ftypmif1", "a HEIC picture", as_picture},
    {"????ftypavi", "an AVIF picture", as_picture},
    {"II+~", "a BigTIFF picture", as_picture},
    {"SQLite format 3", "an SQLite database", save},
    {"%PDF-", "a PDF document", save},
    {"<?xml", "XML", save},
    {"<!DOCTYPE", "a web page", save},
    {"<!doctype", "a web page", save},
    {"<HTML", "a web page", save},
    {"<html", "a web page", save},
};

bool starts_like(Span bytes, const char *pattern)
{
    for (const char *at = bytes.start; *pattern; at++, pattern++)
        if (at == bytes.end || (*pattern != '?' && *at != (*pattern == '~' ? 0 : *pattern)))
            return false;
    return true;
}

// A heading such as [mm] must not be taken for JSON.
static bool is_json(Span text)
{
    g_autofree char *top =
        span_copy((Span){text.start, text.start + MIN(span_length(text), BYTES_TO_RECOGNISE)});
    return g_regex_match_simple("^\\s*[[{](\\R|\\s*[[{\"])", top, 0, 0);
}

static bool foreign_check(Span bytes, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (starts_like(bytes, foreign[i].start))
            return fail(error, "this is %s; %s", foreign[i].name, foreign[i].way_out);
    return !is_json(bytes) ||
           fail(error, "this is JSON; convert it, as with pandas.read_json(FILE).to_csv(...)");
}

bool formats_unpack(Reading *reading, GError **error)
{
    for (int layer = 0; archive_recognise(reading->text) && !workbook_recognise(reading); layer++) {
        if (layer == MOST_LAYERS)
            return fail(error, "archives lie more than %d deep in each other; unpack them first",
                        MOST_LAYERS);
        if (!archive_unpack_table(reading, error))
            return false;
    }
    return true;
}

static bool convert_to_utf8(Reading *reading, const char *encoding, GError **error)
{
    g_autoptr(GError) fault = NULL;
    size_t size;
    char *text = g_convert(reading->text.start, (gssize)span_length(reading->text), "UTF-8",
                           encoding, NULL, &size, &fault);
    if (text)
        return reading_replace(reading, g_bytes_new_take(text, size));
    Excerpt name = excerpt_of(encoding);
    if (g_error_matches(fault, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        return fail_as(error, ERROR_USAGE,
                       "--encoding takes a name such as windows-1252 or utf-16, not %s", name.text);
    return fail(error, "the text is not in the encoding %s; give another --encoding", name.text);
}

bool formats_decode(Reading *reading, GError **error)
{
    const char *encoding = reading->options->encoding;
    if (!foreign_check(reading->text, error) ||
        (encoding && !convert_to_utf8(reading, encoding, error)))
        return false;
    Span *text = &reading->text;
    span_take(text, BYTE_ORDER_MARK);
    if (starts_like(*text, "\xFF\xFE") || starts_like(*text, "\xFE\xFF"))
        return fail(error, "this is UTF-16; give --encoding utf-16, or save it as CSV UTF-8");
    if (memchr(text->start, '\0', MIN(span_length(*text), BYTES_TO_RECOGNISE)))
        return fail(error, "this holds NUL bytes, and is in no format that kreel reads; save the "
                           "table as CSV UTF-8, or if it is text, name its --encoding");
    return foreign_check(*text, error);
}

static const Format *find_format(const Reading *reading, bool is_text)
{
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++)
        if (format->is_text == is_text && (!format->recognise || format->recognise(reading)))
            return format;
    return NULL;
}

bool formats_read(Reading *reading, GError **error)
{
    if (!formats_unpack(reading, error))
        return false;
    const Format *format = find_format(reading, false);
    if (!format && !formats_decode(reading, error))
        return false;
    format = format ? format : find_format(reading, true);
    if (reading->sheet && !format->has_sheets)
        return fail_as(error, ERROR_USAGE,
                       "--sheet is for a workbook or an archive, and this is %s", format->name);
    if (reading->options->transpose && !format->transposes)
        return fail_as(error, ERROR_USAGE, "--transpose does not apply to %s", format->name);
    return format->read(reading, error);
}
