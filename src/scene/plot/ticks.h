// Round values along an axis.
#pragma once

#include "draw/font.h"
#include "space/log_scale.h"
#include "util/text.h"

enum { MOST_AXIS_TICKS = 40 };

typedef struct {
    double low, high;
} Range;

#define NO_RANGE ((Range){INFINITY, -INFINITY})

// The labels have one format, with the digits that tell them apart, and a true minus sign.
typedef struct {
    double places[MOST_AXIS_TICKS];
    ShortText labels[MOST_AXIS_TICKS];
    int count;
} Ticks;

// At most `most` + 1 within the range, 1, 2 or 5 times a power of ten apart. None if it is empty.
Ticks ticks_within(Range range, float most);

// The same, for an axis that counts.
Ticks ticks_whole(Range range, float most);

// The same, for an axis of the view, whose labels are in the file's units.
Ticks ticks_of_axis(Range range, LogScale scale, float most);

// The width of the widest label.
float ticks_widest(const Ticks *ticks, TextStyle style);

// From 0 at the low end to 1 at the high end.
static inline float range_part(Range range, double value)
{
    return (float)((value - range.low) / (range.high - range.low));
}

// The least that holds both. It grows from NO_RANGE, and ignores NaN.
static inline Range range_with(Range range, double value)
{
    return (Range){fmin(range.low, value), fmax(range.high, value)};
}

// With `margin` of its length added at both ends. A single value gets some room of its own.
Range range_padded(Range range, double margin);
