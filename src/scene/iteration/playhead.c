#include "scene/iteration/iterative.h"

#include <math.h>

enum { MOST_SEED_RESTS = 12 };

static const double readable_seconds = 3; // for the two captions of an iteration
static const double arrival_seconds = 1.5;
static const double first_seconds[] = {4.6, 4.2, 3}; // the first iterations teach the method

bool scene_picks_seeds(const Scene *scene)
{
    const MethodOptions *options = scene_options(scene);
    return options->start.kind == START_PLUS_PLUS && options->k > 1 &&
           ((scene->analysis->recipe.method->has & HAS_JUMPS) || !options->best) &&
           scene_step(scene, 0).arrival == ARRIVAL_SEEDS;
}

// Seeds that are picked one at a time share the arrival equally.
static void time_seeds(Moment *moment, bool one_at_a_time)
{
    static const double rounding = 1e-9;
    double turns = one_at_a_time ? (double)moment->now.from.rows : 1;
    double turn = fmin(moment->phase / PHASE_ARRIVED, 1) * turns;
    double begun = fmax(ceil(turn - rounding), 1);
    moment->seeds = one_at_a_time ? (size_t)begun : moment->now.from.rows;
    moment->seeding = (float)(turn - (begun - 1));
}

static void time_halves(Moment *moment, bool moves_first)
{
    float phase = (float)moment->phase;
    bool arrives = moment->now.arrival != ARRIVAL_MEANS;
    float first = arrives ? ease(phase, 0.3F, 0.47F) : ease(phase, 0.05F, 0.42F);
    float second = ease(phase, 0.54F, 0.94F);
    moment->arrived = arrives ? ease(phase, -0.02F, 0.22F) : 1;
    moment->assigned = moves_first ? second : first;
    moment->moved = moves_first ? first : second;
    moment->joined = moment->index > 0 ? 1 : moves_first ? ease(phase, 0.255F, 0.3F) : first;
}

Moment moment_of(const Frame *frame)
{
    const Scene *scene = frame->scene;
    bool ended = scene->analysis->stage == STAGE_DONE;
    size_t length = scene_length(scene);
    size_t index = (size_t)CLAMP(ceil(frame->playhead) - 1, 0, (double)length - 1);
    Moment moment = {.index = index,
                     .phase = fmin(frame->playhead - (double)index, 1),
                     .now = scene_step(scene, index)};
    if (index > 0)
        moment.jumps_from = scene_step(scene, index - 1).centres;
    moment.reported = index - (index > 0 && moment_is_arriving(&moment));
    moment.last = ended && index + 1 == length && moment.phase >= 1;
    time_seeds(&moment, index == 0 && scene_picks_seeds(scene));
    time_halves(&moment, scene->type->iterative->moves_first);
    return moment;
}

Matrix moment_centres(const Moment *moment)
{
    bool jumping = moment->index > 0 && moment->arrived < 1;
    Matrix from = jumping ? moment->jumps_from : moment->now.from;
    Matrix to = jumping ? moment->now.from : moment->now.centres;
    double amount = jumping ? moment->arrived : moment->moved;
    Matrix centres = matrix_new(to.rows, to.columns);
    for (size_t i = 0; i < matrix_size(to); i++)
        centres.values[i] =
            amount < 1 ? from.values[i] + amount * (to.values[i] - from.values[i]) : to.values[i];
    return centres;
}

static bool arrives(const Scene *scene, size_t index)
{
    return scene_step(scene, index).arrival != ARRIVAL_MEANS;
}

static double seeds_seconds(const Scene *scene)
{
    static const double a_seed = 1.3;
    static const double longest = 6.5;
    return scene_picks_seeds(scene) ? fmin(a_seed * (double)scene_options(scene)->k, longest)
                                    : arrival_seconds;
}

// Of an iteration without its arrival. Later ones, and those of a long run, are quicker.
static double halves_seconds(const Scene *scene, size_t index)
{
    static const double one_frame = 1.0 / 30;
    static const double shortest_run = 6.5;
    static const double longest_run = 17; // with the seeds
    static const double easing = 6;       // the pace has doubled after this many iterations

    double length = (double)scene_length(scene);
    double run = fmin(fmax(0.9 * length, shortest_run), longest_run - seeds_seconds(scene));
    double shared = fmax(run - length * one_frame, 3);
    double all_weights = log((length + easing - 0.5) / (easing - 0.5));
    double seconds = one_frame + shared / ((double)index + easing) / all_weights;
    if (index < G_N_ELEMENTS(first_seconds))
        return fmax(seconds, first_seconds[index]);
    return arrives(scene, index) ? fmax(seconds, readable_seconds) : seconds;
}

bool frame_is_hurried(const Frame *frame, const Moment *moment)
{
    return halves_seconds(frame->scene, moment->index) < readable_seconds * frame->speed;
}

// An arrival takes the first part of an iteration's first half, and has seconds of its own.
double iterative_played(const Scene *scene, double playhead, double seconds)
{
    size_t index = MIN((size_t)playhead, scene_length(scene) - 1);
    double phase = playhead - (double)index;
    double half = halves_seconds(scene, index) / 2;
    if (!arrives(scene, index) || phase >= PHASE_HALF)
        return playhead + PHASE_HALF * seconds / half;
    if (phase >= PHASE_ARRIVED)
        return playhead + (PHASE_HALF - PHASE_ARRIVED) * seconds / half;
    return playhead +
           PHASE_ARRIVED * seconds / (index == 0 ? seeds_seconds(scene) : arrival_seconds);
}

// There is a rest after each half, after an arrival, and after each of a few picked seeds.
double iterative_next_rest(const Scene *scene, double playhead, int direction)
{
    double start = direction > 0 ? floor(playhead) : fmax(ceil(playhead) - 1, 0);
    if (start >= (double)scene_length(scene))
        return start;
    size_t k = scene_options(scene)->k;
    size_t arrivals = arrives(scene, (size_t)start);
    if (start == 0 && scene_picks_seeds(scene) && k <= MOST_SEED_RESTS)
        arrivals = k;

    // The iteration's rests, in order, up to the first that is past the playhead.
    double before = start > 0 ? start : PHASE_ARRIVED / (double)arrivals;
    for (size_t i = 1;; i++) {
        double rest = start + (i <= arrivals ? PHASE_ARRIVED * (double)i / (double)arrivals
                                             : PHASE_HALF * (double)(i - arrivals));
        if (direction > 0 ? rest > playhead : rest >= playhead)
            return direction > 0 ? rest : before;
        before = rest;
    }
}

// The first few iterations do the most, and get the most time.
static double miniature_position(const Analysis *analysis, double progress)
{
    static const double slow = 4;
    double last = (double)analysis_steps(analysis);
    return progress < 1 ? fmin(slow * expm1(progress * log1p(last / slow)), last) : last;
}

static ShortText miniature_status(G_GNUC_UNUSED Analysis *analysis, size_t state)
{
    return text_short(state ? "iteration %zu" : "the start", state);
}

const Miniature iterative_miniature = {.position = miniature_position, .status = miniature_status};
