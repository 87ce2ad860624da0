// Whether a row holds the sums, the means or the spread of other rows, whatever it is called.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Of the numbers in one column. Starts as zeros.
typedef struct {
    double count, nonzero;
    double sum, mean, squares; // the squares are of distances from the mean
    double least, most;
    double step; // the largest power of ten, up to 1, of which each is a multiple
} Statistics;

typedef enum {
    SUMMARY_TOTAL,    // the sum or the mean
    SUMMARY_SUM,      // in a row that more rows follow
    SUMMARY_HALF_SUM, // the total of rows that include their own subtotals
    SUMMARY_OTHER,    // the least, the most, the count or the standard deviation
} Summary;

// NaN is passed over.
void statistics_add(Statistics *column, double number);

// Negative unless most of the row's numbers are that summary of their columns. Otherwise the odds
// against a row of data agreeing as well by chance, as a power of ten.
double summary_evidence(Summary summary, const Statistics *columns, const double *row,
                        size_t count);

// Whether most of the row's numbers are far larger than any in their columns, or have more
// decimals, as sums and means do.
bool summary_is_likely(const Statistics *columns, const double *row, size_t count);
