#include "scene/compare/track.h"

#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

static const float patch_strength = 0.42F;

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
    Analysis *analysis = track->panel->analysis;
    g_autoptr(Clustering) own = state == track->last_state ? clustering_ref(analysis->result)
                                : track->miniature->clustering
                                    ? track->miniature->clustering(analysis, state)
                                    : analysis_clustering(analysis, MAX(state, 1) - 1);
    return analysis->fit.space == track->plot->space ? g_steal_pointer(&own)
                                                     : in_plot_space(track, own);
}

void track_init(Track *track, const Panel *panel, Scene *scene)
{
    *track = (Track){.panel = panel, .plot = scene->plot, .memo = &scene->memo};
    track->miniature = scene_type_of(NULL, panel->analysis->recipe.method)->miniature;
    track->last_state = (size_t)track->miniature->position(panel->analysis, 1);
}

Clustering *track_state(Track *track, size_t state)
{
    static const MemoType type = {make_state, (GDestroyNotify)clustering_unref};
    g_autoptr(MemoEntry) entry = memo_get(track->memo, &type, track, state);
    return clustering_ref(entry->value);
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
    double position = track->miniature->position(track->panel->analysis, progress);
    size_t state = (size_t)position;
    float amount = ease((float)(position - (double)state), 0, 1);
    g_autoptr(Clustering) from = track_state(track, state);
    g_autoptr(Clustering) to = track_state(track, (size_t)ceil(position));

    axes_draw(canvas, viewport);
    Cloud cloud = marks_cloud(canvas, viewport);
    if (!marks_by_class(canvas, track->plot) && (position > 0 || progress >= 1)) {
        cloud.after = colours_of(canvas, track, to);
        cloud.before =
            position < 1 && progress < 1 ? cloud.before : colours_of(canvas, track, from);
        cloud.blend = amount;
    }
    draw_cloud(canvas->list, &cloud);
    draw_unclip(canvas->list);
    if (track->panel->analysis->recipe.method->has & HAS_CENTRES)
        draw_centres(canvas, track, viewport, from->centres, to->centres, amount);
}

ShortText track_status(Track *track, double progress)
{
    Analysis *analysis = track->panel->analysis;
    size_t state = (size_t)ceil(track->miniature->position(analysis, progress));
    return progress < 1 ? track->miniature->status(analysis, state) : (ShortText){""};
}
