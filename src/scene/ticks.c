#include "scene/ticks.h"

#include <math.h>
#include <stdbool.h>

static Ticks ticks_of_step(Range range, double least_step)
{
    if (!(least_step > 0) || !isfinite(least_step))
        return (Ticks){0};
    double power = pow(10, floor(log10(least_step)));
    double ratio = least_step / power;
    double step = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    double first = ceil(range.low / step - 1e-9);
    return (Ticks){step, first, (int)(floor(range.high / step + 1e-9) - first) + 1};
}

Ticks ticks_within(Range range, float most)
{
    return ticks_of_step(range, (range.high - range.low) / fmaxf(most, 1));
}

Ticks ticks_whole(Range range, float most)
{
    return ticks_of_step(range, fmax((range.high - range.low) / fmaxf(most, 1), 1));
}

ShortText ticks_label(Ticks ticks, int index)
{
    double value = ticks_value(ticks, index);
    if (value == 0)
        return (ShortText){"0"};

    double largest = fmax(fabs(ticks_value(ticks, 0)), fabs(ticks_value(ticks, ticks.count - 1)));
    int step_power = (int)floor(log10(ticks.step) + 1e-9);
    int top_power = (int)floor(log10(largest) + 1e-9);
    int digits = top_power - step_power;

    // Millions and millionths are written against the axis's own power of ten, where that is
    // shorter: 0.5e7, 1.0e7.
    bool scaled = step_power > 5 || top_power < -4;
    ShortText number = scaled ? text_fixed(fabs(value) / pow(10, top_power), digits)
                              : text_fixed(fabs(value), MAX(-step_power, 0));

    ShortText label;
    const char *sign = value < 0 ? "−" : "";
    if (scaled)
        g_snprintf(label.text, sizeof label.text, "%s%se%d", sign, number.text, top_power);
    else
        g_snprintf(label.text, sizeof label.text, "%s%s", sign, number.text);
    return label;
}

Range range_padded(Range range, double margin)
{
    double room = margin * (range.high - range.low);
    if (range.high == range.low)
        room = range.low == 0 ? 1 : fabs(range.low) / 10;
    return (Range){range.low - room, range.high + room};
}
