#include "table/text/cell.h"

#include "table/text/number.h"

#include <math.h>

enum { LONGEST_DRESSED_NUMBER = 64, GROUP_DIGITS = 3 };

static const char *const minus_signs[] = {"-", "\u2212", NULL};
static const char *const units[] = {"%", "$", "€", "£", "¥", "₹", NULL};
static const char *const spaces[] = {" ", "\u00A0", "\u202F", "\u2009", NULL};
static const char *const apostrophes[] = {"'", "\u2019", NULL};

static size_t count_digits(Span text)
{
    size_t count = 0;
    while (count < span_length(text) && g_ascii_isdigit(text.start[count]))
        count++;
    return count;
}

bool cell_is_missing(Span text)
{
    static const char *const words[] = {"",     "?",    "na", "n/a", "nan", "-nan",    "null",
                                        "<na>", "n.a.", ".",  "..",  "\\N", "missing", NULL};
    static const char *const errors[] = {"#n/a",  "#div/0!", "#value!", "#ref!",    "#name?",
                                         "#num!", "#null!",  "#spill!", "#calc!",   "#error!",
                                         "#nv",   "#wert!",  "#n/d",    "#valeur!", NULL};
    static const char *const dashes[] = {"-", "--", "---", "----", "\u2013", "\u2014", NULL};
    if (span_is_one_of(text, dashes))
        return true;
    if (span_take(&text, "Err:")) // LibreOffice numbers its errors
        return span_length(text) > 0 && count_digits(text) == span_length(text);
    return span_is_one_of(text, span_starts_with(text, "#") ? errors : words);
}

static bool is_infinity(Span text)
{
    static const char *const words[] = {"inf", "infinity", "∞", NULL};
    return span_is_one_of(text, words);
}

static const char *take_any(Span *text, const char *const *choices,
                            bool (*take)(Span *, const char *))
{
    while (*choices && !take(text, *choices))
        choices++;
    return *choices;
}

// Reads 1,234,567.8 and the like: groups of exactly three digits after the first.
static bool parse_grouped(Span text, char point, double *value)
{
    size_t digits = count_digits(text);
    if (digits == 0 || digits > GROUP_DIGITS || *text.start == '0' ||
        span_length(text) > LONGEST_DRESSED_NUMBER)
        return false;
    char plain[LONGEST_DRESSED_NUMBER];
    char *out = plain;
    while (true) {
        memcpy(out, text.start, digits);
        out += digits;
        text.start += digits;
        if (!span_take(&text, point == '.' ? "," : ".") && !take_any(&text, spaces, span_take) &&
            !take_any(&text, apostrophes, span_take))
            break;
        digits = count_digits(text);
        if (digits != GROUP_DIGITS)
            return false;
    }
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

// $ - or - €, with any blanks between.
static bool is_accounting_zero(Span text, const char **unit)
{
    *unit = take_any(&text, units, span_take);
    if (!*unit)
        *unit = take_any(&text, units, span_take_last);
    take_any(&text, spaces, span_take);
    take_any(&text, spaces, span_take_last);
    return *unit && span_equal(span_trim(text), span_of("-"));
}

// A number as a spreadsheet shows it: -$1,200.50, ($5), 12 %, or with a typographic minus.
static CellValue read_dressed(Span text, Decimal decimal)
{
    CellValue value = {0};
    take_any(&text, spaces, span_take);
    if (is_accounting_zero(text, &value.unit))
        return (CellValue){.kind = CELL_NUMBER, .unit = value.unit};
    bool bracketed = take_brackets(&text);
    bool negative = bracketed || take_any(&text, minus_signs, span_take);
    if (!negative)
        span_take(&text, "+");
    value.unit = take_any(&text, units, span_take);
    if (value.unit) {
        text = span_trim(text);
        take_any(&text, spaces, span_take);
        negative = negative || take_any(&text, minus_signs, span_take) || take_brackets(&text);
    } else {
        value.unit = take_any(&text, units, span_take_last);
    }
    take_any(&text, spaces, span_take_last);
    // A bare (1) or (1,2) is as likely a footnote or a point.
    value.kind = bracketed && !value.unit ? CELL_WORD : read_unsigned(text, decimal, &value.number);
    value.number = negative ? -value.number : value.number;
    return value;
}

CellValue cell_read(Span text, Decimal decimal)
{
    CellValue value = {.kind = CELL_NUMBER};
    char point = decimal == DECIMAL_COMMA ? ',' : '.';
    if (!number_parse(text.start, text.end, point, &value.number) || text.end[-1] == ',') {
        if (cell_is_missing(text))
            value.kind = CELL_MISSING;
        else
            value = read_dressed(text, decimal);
    }
    if (value.kind == CELL_NUMBER && isinf(value.number))
        value.kind = CELL_INFINITE;
    if (value.kind != CELL_NUMBER)
        value.number = NAN;
    return value;
}
