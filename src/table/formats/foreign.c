// Formats that are known only so that they can be refused by name.
#include "table/formats/formats.h"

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

static void skip_spaces(Span *text)
{
    while (text->start < text->end && g_ascii_isspace(*text->start))
        text->start++;
}

// A heading such as [mm] must not be taken for JSON.
static bool is_json(Span text)
{
    skip_spaces(&text);
    if (!span_take(&text, "{") && !span_take(&text, "["))
        return false;
    bool ends_line = text.start < text.end && is_line_end(*text.start);
    skip_spaces(&text);
    return ends_line || span_take(&text, "\"") || span_take(&text, "{") || span_take(&text, "[");
}

bool foreign_check(Span bytes, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (starts_like(bytes, foreign[i].start))
            return fail(error, "this is %s; %s", foreign[i].name, foreign[i].way_out);
    return !is_json(bytes) ||
           fail(error, "this is JSON; convert it, as with pandas.read_json(FILE).to_csv(...)");
}
