#include "scene/mixture/bells.h"

enum { MOST_WITH_TWO_RINGS = 12, CURVE_SEGMENTS = 72 };

static const double curve_reach = 3.6; // in standard deviations
// A bell on equal rows is a spike, which must not flatten the rest. Higher ones leave the plot.
static const double tallest_peak = 8;

typedef struct {
    double deviations;
    float opacity, width;
} Ring;

// Many bells have only the first.
static const Ring rings[] = {
    {.deviations = 2, .opacity = 0.08F, .width = 1.3F},
    {.deviations = 1, .opacity = 0.1F, .width = 2.4F},
};

static void draw_rings(const IterationPicture *picture, const Bell *bells, bool filled)
{
    const Canvas *canvas = picture->canvas;
    size_t count = picture->k <= MOST_WITH_TWO_RINGS ? G_N_ELEMENTS(rings) : 1;
    for (const Ring *ring = rings; ring < rings + count; ring++) {
        for (size_t cluster = 0; cluster < picture->k; cluster++) {
            Colour colour = picture->palette[cluster];
            Colour halo = colour_fade(canvas->theme->background, 0.6F * (float)colour.alpha / 255);
            Ellipse ellipse;
            if (bells[cluster].weight == 0 ||
                !bell_outline(&bells[cluster], &picture->viewport->projection, ring->deviations,
                              &ellipse))
                continue;
            if (filled) {
                draw_ellipse(canvas->list, ellipse, colour_fade(colour, ring->opacity), 0,
                             (Colour){0});
            } else {
                // The halo sets a line off from a crowd of its own colour.
                draw_ellipse(canvas->list, ellipse, (Colour){0}, px(canvas, ring->width + 2), halo);
                draw_ellipse(canvas->list, ellipse, (Colour){0}, px(canvas, ring->width), colour);
            }
        }
    }
}

// From the strip's floor, at one scale for all. As the first bells are fitted, they rise from it.
static void draw_curve(const IterationPicture *picture, const Bell *bell, double tallest,
                       float width, Colour colour)
{
    float risen =
        begins_with_seeds(picture->frame->scene, picture->moment.index) ? picture->moment.moved : 1;
    Point from = {0};
    for (int i = 0; i <= CURVE_SEGMENTS; i++) {
        double offset = curve_reach * (2.0 * i / CURVE_SEGMENTS - 1);
        double place = bell->mean.at[0] + offset * sqrt(bell->covariance[0][0]);
        float height = risen * (float)fmin(bell_height(bell, place) / tallest, 2);
        Point to =
            viewport_project(picture->viewport, (Spot){{(float)place, mix(-0.98F, 0.9F, height)}});
        if (i > 0)
            draw_line(picture->canvas->list, from, to, px(picture->canvas, width), colour);
        from = to;
    }
}

static void draw_curves(const IterationPicture *picture, const Bell *bells)
{
    double tallest = 0;
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        tallest = fmax(tallest,
                       fmin(bell_height(&bells[cluster], bells[cluster].mean.at[0]), tallest_peak));
    Colour paper = picture->canvas->theme->pane;
    for (size_t cluster = 0; cluster < picture->k; cluster++) {
        Colour colour = picture->palette[cluster];
        float presence = (float)colour.alpha / 255;
        colour.alpha = 255;
        if (bells[cluster].weight == 0)
            continue;
        draw_curve(picture, &bells[cluster], tallest, presence * 5, paper);
        draw_curve(picture, &bells[cluster], tallest, 2.4F, colour_mix(paper, colour, presence));
    }
}

void bells_fill(const IterationPicture *picture, const Bell *bells)
{
    if (picture->viewport->axes > 1)
        draw_rings(picture, bells, true);
}

void bells_trace(const IterationPicture *picture, const Bell *bells)
{
    if (picture->viewport->axes > 1)
        draw_rings(picture, bells, false);
    else
        draw_curves(picture, bells);
}
