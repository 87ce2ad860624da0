#include "scene/compare/track.h"

#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

enum { PATCH_COLOURS = 8 };

static const double slow_iterations = 4; // the first few do the most, and get the most time
static const float patch_strength = 0.42F;

static const Method *method_of(const Track *track)
{
    return track->panel->analysis->recipe.method;
}

// Of a tree on its way up. Each group is known by its first row, so it keeps its colour as it
// grows. The one with the first row of a final cluster has that cluster's colour, the others are
// pale patches, and a row that is still alone is noise.
static Clustering *patches_at(const Track *track, size_t state)
{
    const Fit *fit = &track->panel->analysis->fit;
    size_t rows = track->plot->rows;
    size_t k = fit->result->k;
    g_autoptr(Clustering) groups = analysis_clustering(track->panel->analysis, state);
    g_autofree uint32_t *colours = g_new0(uint32_t, groups->k); // from 1; 0 until it is met
    g_autofree bool *begun = g_new0(bool, k);
    uint32_t *labels = labels_new(rows);
    for (size_t row = 0; row < rows; row++) {
        size_t group = groups->labels[row];
        size_t cluster = fit->result->labels[row];
        size_t colour = groups->sizes[group] == 1 ? k + PATCH_COLOURS
                        : begun[cluster]          ? k + row % PATCH_COLOURS
                                                  : cluster;
        begun[cluster] = true;
        colours[group] = colours[group] ? colours[group] : (uint32_t)colour + 1;
        labels[row] = colours[group] - 1;
    }
    return clustering_of_labels((Observations){.points = track->plot->space->points}, labels,
                                k + PATCH_COLOURS, NULL);
}

// A panel with another scaling has other points, so its centres become the means of its rows.
static Clustering *in_plot_space(const Track *track, const Clustering *own)
{
    Matrix points = track->plot->space->points;
    uint32_t *labels = memcpy(labels_new(points.rows), own->labels, points.rows * sizeof *labels);
    return clustering_of_labels((Observations){.points = points}, labels, own->k, NULL);
}

static void *make_state(void *subject, size_t state)
{
    const Track *track = subject;
    const Fit *fit = &track->panel->analysis->fit;
    if (state < track->last_state && method_of(track)->has & HAS_EVERY_K)
        return patches_at(track, state);
    g_autoptr(Clustering) own =
        state == track->last_state ? clustering_ref(fit->result)
                                   : analysis_clustering(track->panel->analysis, MAX(state, 1) - 1);
    return fit->space == track->plot->space ? g_steal_pointer(&own) : in_plot_space(track, own);
}

void track_init(Track *track, const Panel *panel, const Plot *plot)
{
    static const MemoType type = {.make = make_state,
                                  .ref = (void *(*)(void *))clustering_ref,
                                  .unref = (GDestroyNotify)clustering_unref};
    *track = (Track){.panel = panel, .plot = plot};
    track->last_state = method_of(track)->has & HAS_EVERY_K
                            ? analysis_steps(panel->analysis) - panel_result(panel)->k
                            : analysis_steps(panel->analysis);
    memo_init(&track->states, &type, track);
}

void track_clear(Track *track)
{
    memo_clear(&track->states);
}

// In states. A tree's clusters halve in equal times.
static double position_at(const Track *track, double progress)
{
    double last = (double)track->last_state;
    double rows = (double)analysis_steps(track->panel->analysis);
    if (progress >= 1)
        return last;
    if (method_of(track)->has & HAS_EVERY_K)
        return fmin(rows - rows * pow((rows - last) / rows, progress), last);
    if (method_of(track)->has & HAS_CENTRES)
        return fmin(slow_iterations * expm1(progress * log1p(last / slow_iterations)), last);
    return progress * last;
}

static CloudColours colours_of(const Canvas *canvas, const Track *track, Clustering *state)
{
    const Theme *theme = canvas->theme;
    size_t k = panel_result(track->panel)->k;
    Colour *palette = draw_list_alloc(canvas->list, (state->k + 1) * sizeof *palette);
    for (size_t i = 0; i < state->k; i++)
        palette[i] = i < k ? theme_cluster(theme, track->panel->numbers[i])
                           : colour_mix(theme->pane, theme_cluster(theme, i), patch_strength);
    palette[state->k] = theme->faint;
    return marks_cluster_colours(canvas, state, palette);
}

static void draw_centres(const Canvas *canvas, const Track *track, const Viewport *viewport,
                         Matrix from, Matrix to, float amount)
{
    float size = tile_centre_size(canvas, viewport) * marks_centre_radius(canvas, MAX(to.rows, 4)) /
                 marks_centre_radius(canvas, 1);
    g_auto(Matrix) centre = matrix_new(1, to.columns);
    for (size_t cluster = 0; cluster < to.rows; cluster++) {
        for (size_t i = 0; i < to.columns; i++)
            centre.values[i] =
                (1 - amount) * matrix_row(from, cluster)[i] + amount * matrix_row(to, cluster)[i];
        if (!isnan(centre.values[0]))
            marks_centre(canvas, viewport, plot_point_spot(track->plot, centre.values),
                         theme_cluster(canvas->theme, track->panel->numbers[cluster]), 0, size);
    }
}

void track_draw(const Canvas *canvas, Track *track, const Viewport *viewport, double progress)
{
    double position = position_at(track, progress);
    size_t state = (size_t)position;
    float amount = ease((float)(position - (double)state), 0, 1);
    g_autoptr(Clustering) from = memo_get(&track->states, state);
    g_autoptr(Clustering) to = memo_get(&track->states, (size_t)ceil(position));

    axes_draw(canvas, viewport);
    Cloud cloud = marks_cloud(canvas, viewport);
    if (canvas->view.by_class && track->plot->classes) {
        cloud.before = cloud.after = marks_class_colours(canvas, track->plot);
    } else if (position > 0 || progress >= 1) {
        cloud.after = colours_of(canvas, track, to);
        cloud.before =
            position < 1 && progress < 1 ? cloud.before : colours_of(canvas, track, from);
        cloud.blend = amount;
    }
    draw_cloud(canvas->list, &cloud);
    draw_unclip(canvas->list);
    if (method_of(track)->has & HAS_CENTRES)
        draw_centres(canvas, track, viewport, from->centres, to->centres, amount);
}

ShortText track_status(Track *track, double progress)
{
    size_t state = (size_t)ceil(position_at(track, progress));
    size_t rows = track->plot->rows;
    ShortText status = {""};
    if (progress >= 1)
        return status;
    if (method_of(track)->has & HAS_EVERY_K) {
        status = text_short("%s cluster%s",
                            text_count(analysis_steps(track->panel->analysis) - state).text,
                            text_plural(analysis_steps(track->panel->analysis) - state));
    } else if (method_of(track)->has & HAS_CENTRES) {
        status = text_short(state ? "iteration %zu" : "the start", state);
    } else {
        g_autoptr(Clustering) reached = memo_get(&track->states, state);
        status = text_short("rows reached: %s", text_count(rows - reached->noise).text);
    }
    return status;
}
