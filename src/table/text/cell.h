// What the text of one cell means.
#pragma once

#include "table/span.h"

typedef enum {
    DECIMAL_EITHER, // 1.5 and 1,5 are both read, and 1,234 is refused as ambiguous
    DECIMAL_POINT,  // commas may group thousands
    DECIMAL_COMMA,  // points may
} Decimal;

#define CELL_DECIMAL_ADVICE \
    "could have decimals or thousands; give --decimal comma or --decimal point"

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

// Empty, NA, NaN, ?, dashes, n/a, null, a spreadsheet's error, and the like.
bool cell_is_missing(Span text);
