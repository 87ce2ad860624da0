#include "scene/mixture/bells.h"

#include "scene/plot/marks.h"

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

// A component as the plot sees it: its marginal distribution along the axes of the box.
typedef struct {
    Ellipsoid body; // about its mean, and shaped as its covariance
    double weight;
} Bell;

// How far a step along each coordinate of the points goes along each axis of the box.
static Matrix box_axes(const Plot *plot)
{
    const Space *space = plot->space;
    Matrix axes = matrix_new(VIEW_AXES, space->points.columns);
    bool turned = space->loadings && !space->reduced;
    for (size_t axis = 0; axis < plot->axes; axis++)
        for (size_t i = 0; i < axes.columns; i++)
            matrix_row(axes, axis)[i] =
                plot_unit(plot, axis) *
                (turned ? space->loadings[axis * axes.columns + i] : i == axis);
    return axes;
}

// a' C b, for the component's covariance C.
static double covariance_along(const Mixture *mixture, size_t cluster, const double *a,
                               const double *b)
{
    const double *covariance = matrix_row(mixture->covariances, cluster);
    size_t dimensions = mixture->means.columns;
    double sum = 0;
    for (size_t i = 0; i < dimensions; i++) {
        if (covariance_is_matrix(mixture->kind))
            for (size_t j = 0; j < dimensions; j++)
                sum += a[i] * covariance[i * dimensions + j] * b[j];
        else
            sum += a[i] * covariance[mixture->kind == COVARIANCE_DIAGONAL ? i : 0] * b[i];
    }
    return sum;
}

// Adds a share of each of the mixture's components to its bell.
static void add_mixture(Bell *bells, const Plot *plot, const Mixture *mixture, double share)
{
    g_auto(Matrix) axes = box_axes(plot);
    for (size_t cluster = 0; share > 0 && cluster < mixture->means.rows; cluster++) {
        Ellipsoid *body = &bells[cluster].body;
        bells[cluster].weight += share * mixture->weights[cluster];
        for (size_t i = 0; i < VIEW_AXES; i++)
            for (size_t j = 0; j <= i; j++) {
                body->shape[i][j] += share * covariance_along(mixture, cluster, matrix_row(axes, i),
                                                              matrix_row(axes, j));
                body->shape[j][i] = body->shape[i][j];
            }
    }
}

// In the list's memory. The first bells swell from nothing; on a strip they keep their widths, and
// rise instead. One with no weight is not drawn.
static const Bell *bells_on_show(const IterationPicture *picture)
{
    const Plot *plot = picture->scene->plot;
    const Moment *moment = &picture->moment;
    Bell *bells = draw_list_alloc(picture->canvas->list, picture->k * sizeof *bells);
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        bells[cluster] =
            (Bell){.body.centre = plot_point_place(plot, matrix_row(picture->centres, cluster))};
    const Mixture *before = mixture_before_fit(picture);
    double fitted = picture->dragged ? 0 : moment->moved;
    if (before)
        add_mixture(bells, plot, before, 1 - fitted);
    add_mixture(bells, plot, moment->now.mixture,
                !before && plot->axes == 1 ? ceil(fitted) : fitted);
    return bells;
}

// Before the first fit, they are the parts of the rows that it will find.
const double *bells_weights(const IterationPicture *picture)
{
    const Moment *moment = &picture->moment;
    if (!picture->dragged && begins_with_seeds(picture->scene, moment->index))
        return moment->now.mixture->weights;
    const Bell *bells = bells_on_show(picture);
    bool seeds = picture->dragged && begins_with_seeds(picture->scene, picture->frame->drag.step);
    double *weights = draw_list_alloc(picture->canvas->list, picture->k * sizeof *weights);
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        weights[cluster] =
            seeds ? (double)picture->dragged->sizes[cluster] / (double)picture->scene->plot->rows
                  : bells[cluster].weight;
    return weights;
}

// Its weight times its density, along the first axis.
static double bell_height(const Bell *bell, double deviations)
{
    return bell->weight * exp(-deviations * deviations / 2) /
           sqrt(2 * G_PI * bell->body.shape[0][0]);
}

static void draw_rings(const IterationPicture *picture, bool filled)
{
    const Bell *bells = bells_on_show(picture);
    const Canvas *canvas = picture->canvas;
    size_t count = picture->k <= MOST_WITH_TWO_RINGS ? G_N_ELEMENTS(rings) : 1;
    for (const Ring *ring = rings; ring < rings + count; ring++) {
        for (size_t cluster = 0; cluster < picture->k; cluster++) {
            Colour colour = picture->palette[cluster];
            Colour halo = colour_fade(canvas->theme->background, 0.6F * (float)colour.alpha / 255);
            Ellipse ellipse;
            if (bells[cluster].weight == 0 ||
                !ellipsoid_outline(bells[cluster].body, ring->deviations, picture->viewport,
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
        begins_with_seeds(picture->scene, picture->moment.index) ? picture->moment.moved : 1;
    Point from = {0};
    for (int i = 0; i <= CURVE_SEGMENTS; i++) {
        double offset = curve_reach * (2.0 * i / CURVE_SEGMENTS - 1);
        double place = bell->body.centre.at[0] + offset * sqrt(bell->body.shape[0][0]);
        float height = risen * (float)fmin(bell_height(bell, offset) / tallest, 2);
        Point to =
            viewport_project(picture->viewport, (Spot){{(float)place, mix(-0.98F, 0.9F, height)}});
        if (i > 0)
            draw_line(picture->canvas->list, from, to, px(picture->canvas, width), colour);
        from = to;
    }
}

static void draw_curves(const IterationPicture *picture)
{
    const Bell *bells = bells_on_show(picture);
    double tallest = 0;
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        tallest = fmax(tallest, fmin(bell_height(&bells[cluster], 0), tallest_peak));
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

void bells_fill(const IterationPicture *picture)
{
    if (picture->viewport->axes > 1)
        draw_rings(picture, true);
}

void bells_trace(const IterationPicture *picture)
{
    if (picture->viewport->axes > 1)
        draw_rings(picture, false);
    else
        draw_curves(picture);
}
