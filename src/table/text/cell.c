#include "table/text/cell.h"

#include "util/error.h"

#include <math.h>

enum { LONGEST_GROUPED_NUMBER = 64, GROUP_DIGITS = 3, FOOTNOTE_DIGITS = 2, LONGEST_ENDING = 4 };

static const char *const minus_signs[] = {"-", "\u2212", "\u2013", NULL};
// Letters need a space before a number, or they would begin a name such as KR1.
static const char *const units_before[] = {"$", "€", "£", "¥",  "₹",   "%",    "₩",   "₺",
                                           "₪", "฿", "₱", "R$", "US$", "CHF ", "kr ", NULL};
static const char *const units_after[] = {"%", "€", "$",  "£",  "¥",  "₹",  "₽", "₺",   "₪",
                                          "₴", "₫", "円", "zł", "Kč", "kr", "kr.", "CHF", NULL};
static const char *const spaces[] = {" ", "\u00A0", "\u202F", "\u2009", NULL};
static const char *const apostrophes[] = {"'", "\u2019", NULL};

static size_t count_digits(Span text)
{
    size_t count = 0;
    while (count < span_length(text) && g_ascii_isdigit(text.start[count]))
        count++;
    return count;
}

// #DIV/0!, #NAME? and #N/A, as spreadsheets write them in any language; or LibreOffice's Err:502.
static bool is_spreadsheet_error(Span text)
{
    if (span_take(&text, "Err:"))
        return span_length(text) > 0 && count_digits(text) == span_length(text);
    if (!span_take(&text, "#"))
        return false;
    bool marked = span_take_last(&text, "!") || span_take_last(&text, "?");
    return marked ? !span_find(text, " ")
                  : span_is_one_of(text, WORDS("n/a", "nv", "n/d", "n/b", "Н/Д"));
}

bool cell_is_missing(Span text)
{
    static const char *const words[] = {
        "",  "?",   "na",      "n/a", "nan", "-nan", "null", "<na>",   "n.a.",   ".", "..",
        ":", "\\N", "missing", "-",   "--",  "---",  "----", "\u2013", "\u2014", NULL};
    return span_is_one_of(text, words) || is_spreadsheet_error(text);
}

static bool is_infinity(Span text)
{
    return span_is_one_of(text, WORDS("inf", "infinity", "∞"));
}

static const char *take_any(Span *text, const char *const *choices,
                            bool (*take)(Span *, const char *))
{
    while (*choices && !take(text, *choices))
        choices++;
    return *choices;
}

// Reads 1,234,567.8 and the like: groups of three digits after the first, or as in India's
// 12,34,567.
static bool parse_grouped(Span text, char point, double *value)
{
    size_t digits = count_digits(text);
    if (digits == 0 || digits > GROUP_DIGITS || *text.start == '0' ||
        span_length(text) > LONGEST_GROUPED_NUMBER)
        return false;
    char plain[LONGEST_GROUPED_NUMBER];
    char *out = plain;
    while (true) {
        memcpy(out, text.start, digits);
        out += digits;
        text.start += digits;
        if (!span_take(&text, point == '.' ? "," : ".") && !take_any(&text, spaces, span_take) &&
            !take_any(&text, apostrophes, span_take))
            break;
        digits = count_digits(text);
        bool is_lakhs = digits == GROUP_DIGITS - 1 && point == '.' && text.start[-1] == ',' &&
                        span_starts_with((Span){text.start + digits, text.end}, ",");
        if (digits != GROUP_DIGITS && !is_lakhs)
            return false;
    }
    if (span_find(text, "e") || span_find(text, "E")) // 1.536E+03 has no thousands
        return false;
    memcpy(out, text.start, span_length(text));
    return number_parse(plain, out + span_length(text), point, value);
}

static bool parse_unsigned(Span text, char point, double *value)
{
    // "1," is an item of a list, not a number.
    if (span_length(text) == 0 || *text.start == '-' || *text.start == '+' || text.end[-1] == ',')
        return false;
    return number_parse(text.start, text.end, point, value) || parse_grouped(text, point, value);
}

static CellKind read_unsigned(Span text, Decimal decimal, double *value)
{
    double with_point = 0;
    double with_comma = 0;
    bool point = parse_unsigned(text, '.', &with_point);
    bool comma = parse_unsigned(text, ',', &with_comma);
    if (!point && !comma)
        return is_infinity(text) ? CELL_INFINITE : CELL_WORD;
    if (decimal == DECIMAL_EITHER) {
        if (point && comma && with_comma < with_point)
            return CELL_OTHER_DECIMAL;
        decimal = point ? DECIMAL_POINT : DECIMAL_COMMA;
    }
    *value = decimal == DECIMAL_POINT ? with_point : with_comma;
    return (decimal == DECIMAL_POINT ? point : comma) ? CELL_NUMBER : CELL_OTHER_DECIMAL;
}

// An accountant's minus sign.
static bool take_brackets(Span *text)
{
    Span inside = *text;
    if (!span_take(&inside, "(") || !span_take_last(&inside, ")"))
        return false;
    *text = inside;
    return true;
}

static void trim_spaces(Span *text)
{
    *text = span_trim(*text);
    take_any(text, spaces, span_take);
    take_any(text, spaces, span_take_last);
}

// A number as a spreadsheet shows it: -$1,200.50, (1,200), 12 %, or $- for zero.
static CellValue read_formatted(Span text, Decimal decimal)
{
    trim_spaces(&text);
    bool bracketed = take_brackets(&text);
    bool negative = bracketed || take_any(&text, minus_signs, span_take);
    if (!negative)
        span_take(&text, "+");
    CellValue value = {.unit = count_digits(text) > 0 ? NULL
                                                      : take_any(&text, units_before, span_take)};
    if (!value.unit)
        value.unit = take_any(&text, units_after, span_take_last);
    if (value.unit) {
        trim_spaces(&text);
        negative = negative || take_any(&text, minus_signs, span_take) || take_brackets(&text);
        if (negative && span_length(text) == 0)
            return (CellValue){.kind = CELL_NUMBER, .unit = value.unit};
    }
    // (1) is as likely a footnote, and (1,2) a point unless commas are known to be decimal.
    bool bare = bracketed && !value.unit;
    value.kind = read_unsigned(text, bare && decimal == DECIMAL_EITHER ? DECIMAL_POINT : decimal,
                               &value.number);
    if (bare && (value.kind != CELL_NUMBER || span_length(text) <= FOOTNOTE_DIGITS))
        value.kind = CELL_WORD;
    value.number = negative ? -value.number : value.number;
    return value;
}

// As they are typed in Chinese and Japanese.
static CellValue read_full_width(Span text, Decimal decimal)
{
    g_autofree char *wide = span_copy(text);
    g_autofree char *plain = g_utf8_normalize(wide, -1, G_NORMALIZE_NFKC);
    return g_regex_match_simple("^[！-～.,]+$", wide, 0, 0) ? cell_read(span_of(plain), decimal)
                                                            : (CellValue){.kind = CELL_WORD};
}

CellValue cell_read(Span text, Decimal decimal)
{
    CellValue value = {.kind = CELL_NUMBER};
    char point = decimal == DECIMAL_COMMA ? ',' : '.';
    if (!number_parse(text.start, text.end, point, &value.number) || text.end[-1] == ',') {
        if (cell_is_missing(text))
            value.kind = CELL_MISSING;
        else if (span_starts_with(text, "\xEF\xBC"))
            value = read_full_width(text, decimal);
        else if (g_ascii_isalpha(*text.start) && !span_find(text, " ") && !span_find(text, "$"))
            value.kind = is_infinity(text) ? CELL_INFINITE : CELL_WORD; // as most names are
        else
            value = read_formatted(text, decimal);
    }
    if (value.kind == CELL_NUMBER && isinf(value.number))
        value.kind = CELL_INFINITE;
    if (value.kind != CELL_NUMBER)
        value.number = NAN;
    return value;
}

Span cell_ending(Span text)
{
    Span ending = {text.end, text.end};
    while (ending.start > text.start &&
           (g_ascii_isalpha(ending.start[-1]) || ending.start[-1] & 0x80))
        ending.start--;
    Span number = {text.start, ending.start};
    if (span_length(ending) == 0 || span_length(ending) > LONGEST_ENDING ||
        !(span_take_last(&number, " ") || span_length(ending) > 1))
        return (Span){0};
    bool follows =
        span_equal(number, span_of(":")) || cell_is_numeric(cell_read(number, DECIMAL_EITHER).kind);
    return follows ? ending : (Span){0};
}

bool cell_refuse_ambiguous(GError **error)
{
    return fail(error,
                "could have decimals or thousands; give --decimal comma or --decimal point") ||
           fail_offering(error, "decimal", "comma") || fail_offering(error, "decimal", "point");
}
