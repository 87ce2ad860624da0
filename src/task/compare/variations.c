// The recipes that a comparison sets side by side.
#include "method/trial.h"
#include "task/compare/comparison.h"
#include "task/sweep/sweep.h"

enum { NEIGHBOURING_KS = 6 };

const char *const vary_names[] = {"method", "seed", "k", "scale", "linkage", NULL};

// The whole's recipe with the comparison's k, at the method's best effort. It borrows everything.
static Recipe best_effort(const Comparison *comparison, const Analysis *whole, const Method *method)
{
    Recipe recipe = whole->recipe;
    recipe.source.table = whole->table;
    recipe.method = method;
    recipe.options.height = NAN;
    recipe.options.restarts = 0;
    return trial_recipe(&recipe, comparison->k > 0 ? comparison->k : recipe.options.k);
}

// Only the comparison's own space is ever drawn, so no other needs a view.
static void add(Comparison *comparison, const Analysis *whole, const Recipe *recipe,
                ShortText title)
{
    bool with_view = whole->with_view && space_options_equal(&recipe->space, &whole->recipe.space);
    Analysis *analysis = analysis_new(recipe, with_view, whole);
    analysis->may_sample = true;
    comparison->panels[comparison->count++] =
        (Panel){title, analysis, .starts = 1, .adjusted_rand = NAN, .agreement = NAN};
}

static void add_linkage(Comparison *comparison, const Analysis *whole, Linkage linkage)
{
    const char *name = linkage_names[linkage];
    Recipe recipe = best_effort(comparison, whole, &tree_method);
    recipe.options.linkage = linkage;
    add(comparison, whole, &recipe, text_short("%c%s linkage", g_ascii_toupper(*name), name + 1));
}

// A tree is shown three ways: for round clusters, for chains, and for chains among outliers.
static void vary_method(Comparison *comparison, const Analysis *whole)
{
    for (const Method *const *method = method_table; *method; method++) {
        Recipe recipe = best_effort(comparison, whole, *method);
        recipe.options.tolerance = NAN;
        if (!((*method)->uses & USES_LINKAGE))
            add(comparison, whole, &recipe, text_short("%s", (*method)->title));
    }
    add_linkage(comparison, whole, LINKAGE_WARD);
    add_linkage(comparison, whole, LINKAGE_SINGLE);
    add_linkage(comparison, whole, LINKAGE_GENIE);
}

// The textbook's start and no search, since the local minima are what is to be seen.
static void vary_seed(Comparison *comparison, const Analysis *whole, Recipe recipe)
{
    recipe.options.start.kind = START_RANDOM;
    recipe.options.rng = RNG_MATLAB;
    recipe.options.best = false;
    for (size_t i = 0; i < SEEDS_TRIED; i++, recipe.options.seed++)
        add(comparison, whole, &recipe, text_short("Seed %" G_GUINT32_FORMAT, recipe.options.seed));
}

// Those around the recipe's k, or else all of the list. One cluster has nothing to show.
static void vary_k(Comparison *comparison, const Analysis *whole, Recipe recipe, const GArray *ks)
{
    size_t around = recipe.options.k;
    size_t first = around > 0 ? MAX(around, USUAL_K + 2) - 2 : 1;
    for (size_t i = 0; i < (around > 0 ? NEIGHBOURING_KS : ks ? ks->len : USUAL_LAST_K); i++) {
        recipe.options.k = around == 0 && ks ? g_array_index(ks, size_t, i) : first + i;
        if (recipe.options.k > 1)
            add(comparison, whole, &recipe, text_short("k = %zu", recipe.options.k));
    }
}

static void vary_scale(Comparison *comparison, const Analysis *whole, Recipe recipe)
{
    static const struct {
        const char *title;
        Scaling scale;
        bool logs;
        Distance distance;
        size_t least_features; // with fewer, hardly anything is left of a row
    } scalings[] = {
        {.title = "The file's units", .scale = SCALE_NONE},
        {.title = "Standardised", .scale = SCALE_Z},
        {.title = "Logs, standardised", .scale = SCALE_Z, .logs = true},
        {.title = "Cosine", .scale = SCALE_NONE, .distance = DISTANCE_COSINE, .least_features = 3},
        {.title = "Correlation",
         .scale = SCALE_NONE,
         .distance = DISTANCE_CORRELATION,
         .least_features = 4},
    };
    const Preparation *preparation = &whole->fit.space->preparation;
    for (size_t i = 0; i < G_N_ELEMENTS(scalings); i++) {
        if (preparation->features < scalings[i].least_features ||
            (scalings[i].logs && preparation_log_count(preparation) == 0))
            continue;
        Recipe own = recipe;
        own.space.scale = scalings[i].scale;
        own.space.distance = scalings[i].distance;
        own.space.log = scalings[i].logs ? recipe.space.log : "none";
        if (!space_options_equal(&own.space, &recipe.space))
            own.options.eps = NAN; // a distance in one space says nothing about another
        add(comparison, whole, &own, text_short("%s", scalings[i].title));
    }
}

void variations_add(Comparison *comparison, const Analysis *whole, const GArray *ks)
{
    Recipe recipe = best_effort(comparison, whole, whole->recipe.method);
    switch (comparison->vary) {
    case VARY_METHOD:
        vary_method(comparison, whole);
        break;
    case VARY_SEED:
        vary_seed(comparison, whole, recipe);
        break;
    case VARY_K:
        vary_k(comparison, whole, recipe, ks);
        break;
    case VARY_SCALE:
        vary_scale(comparison, whole, recipe);
        break;
    case VARY_LINKAGE:
        // The first sets the colours and the camera.
        add_linkage(comparison, whole, LINKAGE_WARD);
        for (Linkage linkage = 0; linkage_names[linkage]; linkage++)
            if (linkage != LINKAGE_WARD)
                add_linkage(comparison, whole, linkage);
    }
}

unsigned variations_use(const Recipe *recipe, const TaskOptions *options)
{
    if (options->vary == VARY_METHOD)
        return USES_K | USES_ITERATION | USES_COVARIANCE | USES_DENSITY;
    return options->vary == VARY_LINKAGE ? USES_K : recipe->method->uses;
}

bool variations_check(const Recipe *recipe, const TaskOptions *options, GError **error)
{
    Vary vary = options->vary;
    unsigned needs = vary == VARY_SEED ? USES_START : vary == VARY_K ? USES_K : 0;
    if (needs & ~recipe->method->uses)
        return fail_as(error, ERROR_USAGE, "--method %s has no %s to vary", recipe->method->name,
                       vary_names[vary]);
    return vary != VARY_K || recipe->options.k > 0 || !options->ks ||
           options->ks->len <= MOST_PANELS ||
           fail_as(error, ERROR_USAGE, "at most %d k can be compared; kreel sweep takes more",
                   MOST_PANELS);
}
