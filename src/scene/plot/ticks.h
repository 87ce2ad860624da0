// Round values along an axis.
#pragma once

#include "draw/font.h"
#include "space/log_scale.h"
#include "util/text.h"

enum { MOST_AXIS_TICKS = 24 };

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

// With the digits that tell the ticks apart, and a true minus sign. All have one format.
ShortText ticks_label(Ticks ticks, int index);

// Ticks in the file's units, along an axis of the view.
typedef struct {
    double places[MOST_AXIS_TICKS]; // in the view
    ShortText labels[MOST_AXIS_TICKS];
    int count;
} AxisTicks;

AxisTicks ticks_of_axis(Range range, LogScale scale, float most);

// The width of the widest label.
float ticks_widest(const AxisTicks *ticks, TextStyle style);

// From 0 at the low end to 1 at the high end.
static inline float range_part(Range range, double value)
{
    return (float)((value - range.low) / (range.high - range.low));
}

// From -1 to 1.
static inline float range_place(Range range, double value)
{
    return (float)(2 * (value - range.low) / (range.high - range.low) - 1);
}

// The part that they share.
static inline Range range_common(Range a, Range b)
{
    return (Range){MAX(a.low, b.low), MIN(a.high, b.high)};
}

// With `margin` of its length added at both ends. A single value gets some room of its own.
Range range_padded(Range range, double margin);
