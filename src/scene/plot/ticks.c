#include "scene/plot/ticks.h"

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

    // Round millions and tiny values are written against one power of ten: 0.5M, 1.0M, 1.5M.
    int power = (top_power > 5 && step_power > 3) || top_power < -4 ? top_power : 0;
    power = power > 6 && power < 9 ? 6 : power;
    ShortText number = text_fixed(fabs(value) / pow(10, power), MAX(power - step_power, 0));

    ShortText label;
    const char *sign = value < 0 ? "−" : "";
    if (power == 0 || power == 6)
        g_snprintf(label.text, sizeof label.text, "%s%s%s", sign, number.text, power ? "M" : "");
    else
        g_snprintf(label.text, sizeof label.text, "%s%se%d", sign, number.text, power);
    return label;
}

Range range_padded(Range range, double margin)
{
    double room = margin * (range.high - range.low);
    if (range.high == range.low)
        room = range.low == 0 ? 1 : fabs(range.low) / 10;
    return (Range){range.low - room, range.high + room};
}
