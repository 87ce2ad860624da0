// Round values along an axis.
#pragma once

#include "util/text.h"

typedef struct {
    double low, high;
} Range;

typedef struct {
    double step;  // 1, 2 or 5 times a power of ten
    double first; // in steps from zero
    int count;
} Ticks;

// At most `most` + 1 ticks within the range, and none if it is empty.
Ticks ticks_within(Range range, float most);

// The same, for an axis that counts.
Ticks ticks_whole(Range range, float most);

static inline double ticks_value(Ticks ticks, int index)
{
    return (ticks.first + index) * ticks.step;
}

// With the digits that tell the ticks apart, and a true minus sign.
ShortText ticks_label(Ticks ticks, int index);

// From 0 at the low end to 1 at the high end.
static inline float range_part(Range range, double value)
{
    return (float)((value - range.low) / (range.high - range.low));
}

// With `margin` of its length added at both ends. A single value gets some room of its own.
Range range_padded(Range range, double margin);
