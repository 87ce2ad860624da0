#include "table/guess/summary.h"

#include <math.h>

enum {
    FEWEST_ROWS = 3,        // that a summary is of
    FEWEST_STEPS = 5,       // in a deviation, before it is any surprise to hit the mean
    MISS_EVIDENCE = 1,      // against a summary, of each number that does not fit
    FAR_TIMES = 10,         // larger
    SHORT_NUMBER = 1000000, // steps; the digits of longer numbers say nothing
};

// The largest of step, step / 10... of which the number is a multiple, to nine digits.
static double step_of(double number, double step)
{
    while (fabs(number / step - rint(number / step)) > 1e-9 * fabs(number / step))
        step /= 10;
    return step;
}

void statistics_add(Statistics *column, double number)
{
    if (isnan(number))
        return;
    if (column->count++ == 0)
        *column = (Statistics){.count = 1, .least = number, .most = number, .step = 1};
    double offset = number - column->mean;
    column->nonzero += number != 0;
    column->sum += number;
    column->mean += offset / column->count;
    column->squares += offset * (number - column->mean);
    column->least = fmin(column->least, number);
    column->most = fmax(column->most, number);
    column->step = step_of(number, column->step);
}

// 0 unless the number is that summary of the column, as nearly as the rounding of both allows.
// Otherwise the odds against a row of data coming as close, by Student's t with three degrees of
// freedom, whose long tails make a cautious model.
static double odds_of(Summary summary, const Statistics *column, double number)
{
    double step = step_of(number, 1);
    double rounding = 0.51 * step;
    double deviation = sqrt(column->squares / (column->count - 1));
    if (summary == SUMMARY_OTHER)
        return number == column->least || number == column->most || number == column->count ||
               fabs(number - deviation) <= rounding;
    double z = (number - column->mean) / deviation;
    double rarity = deviation > 0 ? 2.72 * deviation * pow(1 + z * z / 3, 2) : column->count;
    // Amid the rows, a far one may just begin another cluster, anywhere within its distance.
    if (summary == SUMMARY_SUM)
        rarity = fmin(rarity, fabs(number - column->mean));
    double miss = fabs(number - column->sum / (summary == SUMMARY_HALF_SUM ? 2 : 1));
    if (column->nonzero > 1 && miss <= fmax(rounding, column->step * sqrt(column->nonzero) / 2))
        // The last corner of any parallelogram at the origin is the sum of two others.
        return column->nonzero < FEWEST_ROWS ? 1 : rarity / fmax(step, 2 * miss);
    miss = fabs(number - column->mean);
    if (summary != SUMMARY_TOTAL || miss > fmax(rounding, column->step / sqrt(column->count) / 2))
        return 0;
    if (step < column->step) // no row has so many decimals
        return rarity * column->count / fmax(step, 2 * miss);
    return deviation < FEWEST_STEPS * step ? 1 : rarity / step;
}

// The middle of a symmetric figure is its mean too. It is exactly so, and either lies halfway
// between the extremes or has no more digits than the rest.
static bool is_middle(const Statistics *column, double number)
{
    double exact = 1e-6 * column->step;
    return fabs(number - column->mean) < exact &&
           (fabs(number - (column->least + column->most) / 2) < exact ||
            step_of(number, column->step) == column->step);
}

double summary_evidence(Summary summary, const Statistics *columns, const double *row, size_t count)
{
    int fewest = summary == SUMMARY_HALF_SUM ? 2 * FEWEST_ROWS : FEWEST_ROWS;
    double evidence = 0;
    int majority = 0;
    bool middle = true;
    for (size_t i = 0; i < count; i++) {
        // A 0 never counts for a summary, since most cells of a sparse table are 0.
        majority -= row[i] == 0 && columns[i].sum != 0 && summary != SUMMARY_OTHER;
        if (isnan(row[i]) || row[i] == 0)
            continue;
        double odds = columns[i].count >= fewest ? odds_of(summary, &columns[i], row[i]) : 0;
        majority += odds > 0 ? 1 : -1;
        evidence += odds > 1 ? log10(odds) : odds > 0 ? 0 : -MISS_EVIDENCE;
        middle &= odds <= 1 || is_middle(&columns[i], row[i]);
    }
    return majority <= 0 ? -1 : middle ? 0 : fmax(evidence, 0);
}

bool summary_is_likely(const Statistics *columns, const double *row, size_t count)
{
    int majority = 0;
    for (size_t i = 0; i < count; i++) {
        double step = columns[i].step;
        double largest = fmax(columns[i].most, -columns[i].least);
        if (fabs(row[i]) > 0)
            majority += fabs(row[i]) > FAR_TIMES * largest ||
                                (largest < SHORT_NUMBER * step && step_of(row[i], step) < step)
                            ? 1
                            : -1;
    }
    return majority > 0;
}
