#include "scene/plot/ticks.h"

#include <float.h>

enum { LOWEST_PLAIN_POWER = -4, HIGHEST_PLAIN_POWER = 8, MOST_ON_A_PLOT = 22 };

// Against a power of ten, if that is not 0. Whole numbers may have their digits grouped.
static ShortText label_of(double value, int power, int decimals, bool grouped)
{
    if (value == 0)
        return (ShortText){"0"};
    ShortText number = grouped && power == 0 && decimals == 0
                           ? text_count((size_t)round(fabs(value)))
                           : text_fixed(fabs(value) / pow(10, power), decimals);
    return text_short("%s%s%s", value < 0 ? "−" : "", number.text,
                      power != 0 ? text_short("e%d", power).text : "");
}

static int power_of(double value)
{
    return (int)floor(log10(value) + 1e-9);
}

static void add_tick(Ticks *ticks, double place, ShortText label)
{
    if (ticks->count == MOST_AXIS_TICKS)
        return;
    ticks->places[ticks->count] = place;
    ticks->labels[ticks->count++] = label;
}

static Ticks ticks_of_step(Range range, double least_step)
{
    Ticks ticks = {0};
    if (!(least_step > 0) || !isfinite(least_step))
        return ticks;
    double decade = pow(10, floor(log10(least_step)));
    double ratio = least_step / decade;
    double step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    double first = ceil(range.low / step - 1e-9);
    double last = floor(range.high / step + 1e-9);

    int step_power = power_of(step);
    int top_power = power_of(step * fmax(fmax(-first, last), 1));
    bool huge = top_power > HIGHEST_PLAIN_POWER && step_power > 3;
    int power = huge || top_power < LOWEST_PLAIN_POWER ? top_power : 0;
    for (int i = 0; i <= last - first; i++)
        add_tick(&ticks, (first + i) * step,
                 label_of((first + i) * step, power, MAX(power - step_power, 0), top_power > 3));
    return ticks;
}

static double finest_step(Range range, float most)
{
    return (range.high - range.low) / confine(most, 1, MOST_AXIS_TICKS - 2);
}

Ticks ticks_within(Range range, float most)
{
    return ticks_of_step(range, finest_step(range, most));
}

Ticks ticks_whole(Range range, float most)
{
    return ticks_of_step(range, fmax(finest_step(range, most), 1));
}

// Each power of ten, with 2 and 5 or with 3 times it where there is room, or only every few.
static void add_powers(Ticks *ticks, Range values, LogScale scale, float most)
{
    static const int multiples[][3] = {{1}, {1, 3}, {1, 2, 5}};
    double in_a_decade = most / log10(values.high / values.low);
    int kind = (int)CLAMP(in_a_decade, 1, 3) - 1;
    int stride = (int)ceil(1 / in_a_decade);
    int first = power_of(values.low);
    int last = power_of(values.high);
    bool plain = first >= LOWEST_PLAIN_POWER && last <= HIGHEST_PLAIN_POWER;
    for (int power = first; power <= last; power++) {
        for (int i = 0; i <= kind && power % stride == 0; i++) {
            double value = multiples[kind][i] * pow(10, power);
            if (value >= values.low && value <= values.high)
                add_tick(ticks, log_scale_apply(scale, value),
                         label_of(value, plain ? 0 : power, plain ? MAX(-power, 0) : 0, last > 3));
        }
    }
}

Ticks ticks_of_axis(Range range, LogScale scale, float most)
{
    static const double least_ratio = 8; // of the ends of an axis that is ticked by powers
    most = CLAMP(most, 1, MOST_ON_A_PLOT);
    Range values = {log_scale_undo(scale, range.low), log_scale_undo(scale, range.high)};
    bool logged = log_scale_used(scale);
    if (logged)
        values =
            (Range){fmax(values.low, scale.has_zeros ? 0 : DBL_MIN), fmin(values.high, DBL_MAX)};
    // Below the smallest value, a scale with zeros is nearly straight.
    double low = scale.has_zeros ? fmax(values.low, scale.smallest) : values.low;
    if (logged && values.high > least_ratio * low) {
        Ticks ticks = {0};
        if (values.low == 0)
            add_tick(&ticks, 0, (ShortText){"0"});
        add_powers(&ticks, (Range){low, fmin(values.high, low * 1e300)}, scale, most);
        return ticks;
    }
    Ticks even = ticks_within(values, most);
    for (int i = 0; i < even.count; i++)
        even.places[i] = log_scale_apply(scale, even.places[i]);
    return even;
}

float ticks_widest(const Ticks *ticks, TextStyle style)
{
    float widest = 0;
    for (int i = 0; i < ticks->count; i++)
        widest = fmaxf(widest, font_width(ticks->labels[i].text, style));
    return widest;
}

Range range_padded(Range range, double margin)
{
    double room = margin * (range.high - range.low);
    if (range.high == range.low)
        room = range.low == 0 ? 1 : fabs(range.low) / 10;
    return (Range){range.low - room, range.high + room};
}
