// The first two components unfold into the map. The map grows thousands of times on the way, so
// each of its frames is scaled to fill the box.
#include "scene/opening/steps.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

enum { SPREAD_STEPS = 40, HUES = 60, HEADER = 26, GAP = 18 };

static const float fill = 0.95F; // of the box

double unfolding_step(const OpeningMoment *moment)
{
    return MAP_EARLY_STEPS * pow(opening_progress(moment, OPENING_MAP_GATHER), 2) +
           SPREAD_STEPS * pow(opening_progress(moment, OPENING_MAP_SPREAD), 2) +
           (MAP_STEPS - MAP_EARLY_STEPS - SPREAD_STEPS) *
               (double)opening_progress(moment, OPENING_MAP_SETTLE);
}

// Moves the plot's rows `amount` of the way to one of the map's frames.
static void mix_in_frame(Plot *plot, const Map *map, size_t index, float amount)
{
    const float *places = map->frames + index * map->mapped * MAP_AXES;
    float middle[MAP_AXES];
    float reach = FLT_MIN;
    for (size_t axis = 0; axis < MAP_AXES; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t row = 0; row < map->mapped; row++) {
            low = MIN(low, places[row * MAP_AXES + axis]);
            high = MAX(high, places[row * MAP_AXES + axis]);
        }
        middle[axis] = (low + high) / 2;
        reach = fmaxf(reach, (high - low) / 2 / plot->shape[axis]);
    }
    for (size_t axis = 0; axis < MAP_AXES; axis++)
        for (size_t row = 0; row < map->mapped; row++) {
            float place =
                (places[row * MAP_AXES + axis] - middle[axis]) / reach / plot->shape[axis];
            plot->spots[axis][row] = mix(plot->spots[axis][row], fill * place, amount);
        }
}

Plot *unfolding_plot(const Canvas *canvas, const OpeningMoment *moment, const Plot *last)
{
    const Map *map = &moment->space->map;
    Plot *plot = plot_draft(canvas->list, last, map->rows, map->mapped);
    double between = unfolding_step(moment) / MAP_FRAME_STEPS;
    size_t index = MIN((size_t)between, MAP_FRAMES - 2);
    mix_in_frame(plot, map, index, 1);
    mix_in_frame(plot, map, index + 1, (float)between - (float)index);
    float settled = ease(opening_progress(moment, OPENING_MAP_SETTLE), 0.9F, 1);
    for (uint32_t row = 0; row < plot->rows; row++)
        plot_draft_place(
            plot, row,
            spot_mix(plot_row_spot(plot, row), plot_row_spot(last, map->rows[row]), settled));
    return plot;
}

CloudColours unfolding_colours(const Canvas *canvas, const OpeningMoment *moment, const Plot *last)
{
    const Map *map = &moment->space->map;
    bool all = moment->kind == OPENING_HAND_OVER;
    size_t count = all ? last->rows : map->mapped;
    uint32_t *hues = draw_list_alloc(canvas->list, count * sizeof *hues);
    for (size_t i = 0; i < count; i++) {
        Spot spot = plot_row_spot(last, all ? i : map->rows[i]);
        hues[i] = (uint32_t)((atan2f(spot.at[1], spot.at[0]) / (2 * G_PI) + 1) * HUES) % HUES;
    }
    Colour *palette = draw_list_alloc(canvas->list, HUES * sizeof *palette);
    for (size_t hue = 0; hue < HUES; hue++)
        palette[hue] = colour_mix(theme_hue(canvas->theme, (float)hue / HUES), canvas->theme->faint,
                                  opening_progress(moment, OPENING_HAND_OVER));
    return (CloudColours){hues, palette, HUES};
}

void unfolding_panel_draw(const Canvas *canvas, const OpeningMoment *moment, const Plot *last,
                          Rect area)
{
    const Map *map = &moment->space->map;
    Rect bars = area.width > area.height ? rect_cut_left(&area, area.width / 2)
                                         : rect_cut_top(&area, px(canvas, 3 * HEADER + GAP));
    TextStyle strong = canvas_strong(canvas, ALIGN_LEFT);
    canvas_text(canvas, rect_cut_top(&bars, px(canvas, HEADER)), strong, "Nearest neighbours kept");
    opening_bar_draw(canvas, &bars, "by PCA", map->kept_by_pca,
                     text_percent(map->kept_by_pca).text);
    if (moment->kind >= OPENING_MAP_SETTLE)
        opening_bar_draw(canvas, &bars, "by this map",
                         map->kept * opening_progress(moment, OPENING_MAP_SETTLE),
                         unfolding_step(moment) == MAP_STEPS ? text_percent(map->kept).text : "");
    if (moment->kind == OPENING_MAP_START)
        return;

    canvas_text(canvas, rect_cut_top(&area, px(canvas, HEADER)), strong, "The same rows by PCA");
    area.height = fminf(area.height, area.width * last->shape[1] / last->shape[0]);
    OpeningMoment first = *moment;
    first.kind = OPENING_MAP_START;
    Viewport viewport = viewport_thumbnail(canvas, unfolding_plot(canvas, &first, last), area,
                                           view_default().camera);
    axes_draw(canvas, &viewport);
    marks_rows(canvas, &viewport, unfolding_colours(canvas, &first, last));
    draw_unclip(canvas->list);
}
