// A workbook's number formats. Only they tell a date, a duration or a code from a quantity.
#include "table/formats/workbook.h"

#include <math.h>

enum {
    BUILTIN_FORMATS = 164,
    DAY_MILLISECONDS = 24 * 60 * 60 * 1000,
    LAST_DAY = 2950000,    // in the year 9976
    DAYS_TO_1904 = 1462,   // from the last day but one of 1899
    MISSING_LEAP_DAY = 60, // which Excel gives 1900
};

// Letters in quotes, in brackets or after an escape are only shown; but [h] is a count of hours.
// A time of day has an hour, so mm:ss is a duration too.
static CellStyle style_of_code(const char *code)
{
    CellStyle style = {STYLE_CODE, ""};
    if (strlen(code) < sizeof style.digits &&
        g_regex_match_simple("^00+(\\\\?-0+)*$", code, 0, 0)) {
        for (char *end = style.digits; *code; code++)
            if (*code != '\\')
                *end++ = *code;
        return style;
    }
    g_autoptr(GRegex) literal = g_regex_new("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^]]*\\]|general",
                                            G_REGEX_CASELESS, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(literal, code, -1, 0, "", 0, NULL);
    if (!bare || !strpbrk(bare, "dmyhsDMYHS"))
        style.kind = STYLE_NUMBER;
    else if (strchr(bare, '[') || (strpbrk(bare, "sS") && !strpbrk(bare, "dyhDYH")))
        style.kind = STYLE_DURATION;
    else
        style.kind = STYLE_MOMENT;
    return style;
}

void styles_read(GArray *styles, Span xml)
{
    g_autofree CellStyle *formats = g_new0(CellStyle, G_MAXUINT16 + 1);
    // The numbers that the standard gives its built-in formats, East Asian ones included.
    for (size_t i = 0; i < BUILTIN_FORMATS; i++) {
        if (i >= 45 && i <= 47)
            formats[i].kind = STYLE_DURATION;
        else if ((i >= 14 && i <= 22) || (i >= 27 && i <= 36) || (i >= 50 && i <= 58))
            formats[i].kind = STYLE_MOMENT;
    }
    Tag tag;
    for (Span rest = xml; xml_take_element(&rest, "numFmt", "cellXfs", &tag);) {
        g_autofree char *code = tag_text(&tag, "formatCode");
        formats[tag_number(&tag, "numFmtId", G_MAXUINT16)] = style_of_code(code);
    }
    xml_take_element(&xml, "cellXfs", "styleSheet", &tag);
    while (xml_take_element(&xml, "xf", "cellXfs", &tag))
        g_array_append_val(styles, formats[tag_number(&tag, "numFmtId", G_MAXUINT16)]);
}

// Less than a day is a time alone.
static void format_moment(int64_t milliseconds, bool from_1904, ShortText *out)
{
    guint day = (guint)(milliseconds / DAY_MILLISECONDS);
    int time = (int)(milliseconds % DAY_MILLISECONDS);
    GDate date = {0};
    g_date_set_dmy(&date, 30, G_DATE_DECEMBER, 1899);
    g_date_add_days(&date, day + (from_1904 ? DAYS_TO_1904 : day < MISSING_LEAP_DAY));
    ShortText whole = text_short("%04d-%02d-%02d %02d:%02d:%02d.%03d", g_date_get_year(&date),
                                 g_date_get_month(&date), g_date_get_day(&date), time / 3600000,
                                 time / 60000 % 60, time / 1000 % 60, time % 1000);
    if (time % 1000 == 0)
        *strchr(whole.text, day > 0 && time == 0 ? ' ' : '.') = '\0';
    g_strlcpy(out->text, day > 0 ? whole.text : strchr(whole.text, ' ') + 1, sizeof out->text);
}

// The number's digits take the places of the last zeros. False if it has more, or is not whole.
static bool format_code(const char *digits, Span number, ShortText *out)
{
    for (size_t at = g_strlcpy(out->text, digits, sizeof out->text); at-- > 0;)
        if (digits[at] == '0' && number.start < number.end && g_ascii_isdigit(number.end[-1]))
            out->text[at] = *--number.end;
    return number.start == number.end;
}

bool style_format(const CellStyle *style, Span number, bool from_1904, ShortText *out)
{
    if (style->kind == STYLE_CODE)
        return format_code(style->digits, number, out);
    double value;
    if (!number_parse(number.start, number.end, '.', &value) || isinf(value))
        return false;
    double milliseconds = round(value * DAY_MILLISECONDS);
    if (style->kind == STYLE_MOMENT && value >= 0 && value <= LAST_DAY)
        format_moment((int64_t)milliseconds, from_1904, out);
    else
        *out = text_exact(style->kind == STYLE_DURATION ? milliseconds / 1000 : value);
    return true;
}
