// What the text of one cell means.
#pragma once

#include "table/span.h"

#include <stdint.h>

// True if all of [start, end) is a sign, digits around one `point`, and an exponent, such as +1,
// .28 or 1e-3. The value is infinite when it is too large for a double.
bool number_parse(const char *start, const char *end, char point, double *value);

typedef enum {
    DECIMAL_EITHER, // 1.5 and 1,5 are both read, and 1,234 is refused as ambiguous
    DECIMAL_POINT,  // commas may group thousands
    DECIMAL_COMMA,  // points may
} Decimal;

// Sets the end of a message about such a number, and is false.
bool cell_refuse_ambiguous(GError **error);

typedef enum {
    CELL_MISSING,
    CELL_WORD,
    CELL_NUMBER,
    CELL_INFINITE,
    CELL_OTHER_DECIMAL, // a number only with the other decimal mark
} CellKind;

typedef struct {
    CellKind kind;
    double number;    // NaN unless it is one
    const char *unit; // "%" or a currency; or NULL
} CellValue;

CellValue cell_read(Span text, Decimal decimal);

// Whether it was meant as a number, even if it cannot be used as one.
static inline bool cell_is_numeric(CellKind kind)
{
    return kind >= CELL_NUMBER;
}

// The few letters after a number, as in "70kg" or "64.3 e"; or zeros. A single one needs a space.
Span cell_ending(Span text);

static inline bool is_year(double number)
{
    return number >= 1800 && number <= 2100 && number == (int)number;
}

// Fowler, Noll and Vo's.
static inline uint64_t cell_hash(Span text)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (const char *at = text.start; at < text.end; at++)
        hash = (hash ^ (uint8_t)*at) * 0x100000001B3;
    return hash;
}

// Empty, NA, NaN, ?, dashes, n/a, null, a spreadsheet's error, and the like.
bool cell_is_missing(Span text);
