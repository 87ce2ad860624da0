
#include "task/compare/comparison.h"
#include "task/sweep/sweep.h"

enum { NEIGHBOURING_KS = 6 };

const char *const vary_names[] = {"method", "seed", "k", "scale", "linkage", NULL};

// What the variations are made from.
typedef struct {
    const Recipe *recipe;
    const GArray *ks;
    const Space *space;
} Basis;

static void variation_clear(void *variation)
{
    recipe_clear(&((Variation *)variation)->recipe);
}

// At the method's best effort. The result lasts until the next is added.
G_GNUC_PRINTF(4, 5)
static Recipe *add(GArray *list, const Recipe *recipe, const Method *method, const char *title, ...)
{
    Recipe own = *recipe;
    own.method = method;
    own.options.height = NAN;
    own.options.restarts = 0;
    Variation variation = {.recipe = sweep_recipe(&own, own.options.k)};
    va_list arguments;
    va_start(arguments, title);
    g_vsnprintf(variation.title.text, sizeof variation.title.text, title, arguments);
    va_end(arguments);
    g_array_append_val(list, variation);
    return &g_array_index(list, Variation, list->len - 1).recipe;
}

static void add_linkage(GArray *list, const Recipe *recipe, Linkage linkage)
{
    const char *name = linkage_names[linkage];
    add(list, recipe, &tree_method, "%c%s linkage", g_ascii_toupper(*name), name + 1)
        ->options.linkage = linkage;
}

// A tree is shown three ways: for round clusters, for chains, and for chains among outliers.
static void vary_method(GArray *list, const Basis *basis)
{
    const Recipe *recipe = basis->recipe;
    static const Linkage linkages[] = {LINKAGE_WARD, LINKAGE_SINGLE, LINKAGE_GENIE};
    for (const Method *const *method = method_table; *method; method++)
        if (!((*method)->uses & USES_LINKAGE))
            add(list, recipe, *method, "%s", (*method)->title)->options.tolerance = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(linkages); i++)
        add_linkage(list, recipe, linkages[i]);
}

// The textbook's start and no search, since the local minima are what is to be seen.
static void vary_seed(GArray *list, const Basis *basis)
{
    const Recipe *recipe = basis->recipe;
    for (uint32_t i = 0; i < SEEDS_TRIED; i++) {
        uint32_t seed = recipe->options.seed + i;
        MethodOptions *options =
            &add(list, recipe, recipe->method, "Seed %" G_GUINT32_FORMAT, seed)->options;
        options->seed = seed;
        options->start.kind = START_RANDOM;
        options->rng = RNG_MATLAB;
        options->best = false;
    }
}

// Those around the recipe's k, or else all of its list. One cluster has nothing to show.
static void vary_k(GArray *list, const Basis *basis)
{
    const Recipe *recipe = basis->recipe;
    const MethodOptions *options = &recipe->options;
    size_t first = MAX(options->k, USUAL_K + 2) - 2;
    for (size_t i = 0; i < (options->k > 0 ? NEIGHBOURING_KS : basis->ks->len); i++) {
        size_t k = options->k > 0 ? first + i : g_array_index(basis->ks, size_t, i);
        if (k > 1)
            add(list, recipe, recipe->method, "k = %zu", k)->options.k = k;
    }
}

static bool takes_logs(const Space *space)
{
    for (size_t feature = 0; feature < space->preparation.features; feature++)
        if (log_scale_used(space->preparation.logs[feature]))
            return true;
    return false;
}

static void vary_scale(GArray *list, const Basis *basis)
{
    const Recipe *recipe = basis->recipe;
    const Space *space = basis->space;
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
    for (size_t i = 0; i < G_N_ELEMENTS(scalings); i++) {
        if (space->preparation.features < scalings[i].least_features ||
            (scalings[i].logs && !takes_logs(space)))
            continue;
        Recipe *own = add(list, recipe, recipe->method, "%s", scalings[i].title);
        own->space.scale = scalings[i].scale;
        own->space.distance = scalings[i].distance;
        own->space.log = scalings[i].logs ? recipe->space.log : "none";
        if (!space_options_equal(&own->space, &recipe->space))
            own->options.eps = NAN; // a distance in one space says nothing about another
    }
}

static void vary_linkage(GArray *list, const Basis *basis)
{
    const Recipe *recipe = basis->recipe;
    add_linkage(list, recipe, LINKAGE_WARD); // first, as it sets the colours and the camera
    for (Linkage linkage = 0; linkage_names[linkage]; linkage++)
        if (linkage != LINKAGE_WARD)
            add_linkage(list, recipe, linkage);
}

// By Vary.
static const struct {
    void (*list)(GArray *list, const Basis *basis);
    unsigned needs; // of the recipe's method
    unsigned uses;  // 0 for what the recipe's method does
} kinds[] = {
    [VARY_METHOD] = {.list = vary_method,
                     .uses = USES_K | USES_ITERATION | USES_COVARIANCE | USES_DENSITY},
    [VARY_SEED] = {.list = vary_seed, .needs = USES_START},
    [VARY_K] = {.list = vary_k, .needs = USES_K},
    [VARY_SCALE] = {.list = vary_scale},
    [VARY_LINKAGE] = {.list = vary_linkage, .uses = USES_K},
};

unsigned variations_use(const Recipe *recipe, const TaskOptions *options)
{
    unsigned uses = kinds[options->vary].uses;
    return uses ? uses : recipe->method->uses;
}

bool variations_check(const Recipe *recipe, const TaskOptions *options, GError **error)
{
    Vary vary = options->vary;
    if (kinds[vary].needs & ~recipe->method->uses)
        return fail_as(error, ERROR_USAGE, "--method %s has no %s to vary", recipe->method->name,
                       vary_names[vary]);
    return vary != VARY_K || recipe->options.k > 0 || !options->ks ||
           options->ks->len <= MOST_PANELS ||
           fail_as(error, ERROR_USAGE, "at most %d k can be compared; kreel sweep takes more",
                   MOST_PANELS);
}

GArray *variations_of(const Recipe *recipe, const TaskOptions *options, const Space *space)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Variation));
    g_array_set_clear_func(list, variation_clear);
    g_autoptr(GArray) usual = ks_up_to(USUAL_LAST_K);
    kinds[options->vary].list(list, &(Basis){recipe, options->ks ? options->ks : usual, space});
    return list;
}
