// A sample is read as any file is, so that every option of the reader applies to it.
#include "table/samples.h"

#include "util/embedded.h"
#include "util/text.h"

#include <math.h>

// Rounding to so few decimals also hides the last bit of a system's sine.
enum { SEED = 1, DECIMALS = 3, MOST_AXES = 3 };

// Normal noise around a point, or along part of a circle in the plane of the first axis and
// `second_axis`. Its second coordinate gains `shear` times the first one's offset.
struct Blob {
    const char *class;
    int rows;
    double middle[MOST_AXES];
    double deviation[MOST_AXES]; // 0 along an axis that the sample lacks
    double shear;
    double radius, from, to; // the last two in turns
    int second_axis;
};

// By Box and Muller's transform.
static double normal(GRand *random)
{
    double length = sqrt(-2 * log(1 - g_rand_double(random)));
    return length * cos(2 * G_PI * g_rand_double(random));
}

static double uniform(GRand *random, double low, double high)
{
    return low + (high - low) * g_rand_double(random);
}

static void add_row(GString *csv, const double *values, int count, const char *class)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(csv, "%s%s", i > 0 ? "," : "", text_fixed(values[i], DECIMALS).text);
    g_string_append_printf(csv, "%s%s\n", class ? "," : "", class ? class : "");
}

static void add_blob(GString *csv, GRand *random, const Blob *blob)
{
    int axes = blob->deviation[2] > 0 ? 3 : 2;
    for (int row = 0; row < blob->rows; row++) {
        double values[MOST_AXES] = {0};
        for (int axis = 0; axis < axes; axis++)
            values[axis] = blob->middle[axis] + blob->deviation[axis] * normal(random);
        values[1] += blob->shear * (values[0] - blob->middle[0]);
        double angle = 2 * G_PI * (blob->from + (blob->to - blob->from) * (row + 0.5) / blob->rows);
        values[0] += blob->radius * cos(angle);
        values[blob->second_axis] += blob->radius * sin(angle);
        add_row(csv, values, axes, blob->class);
    }
}

static void add_strays(GString *csv, GRand *random)
{
    enum { STRAYS = 24 };
    for (int row = 0; row < STRAYS; row++) {
        double angle = uniform(random, 0, 2 * G_PI);
        double reach = uniform(random, 0.55, 1);
        add_row(csv, (double[]){12 * reach * cos(angle), 8 * reach * sin(angle)}, 2, "stray");
    }
}

static void add_no_clusters(GString *csv, GRand *random)
{
    enum { ROWS = 500 };
    for (int row = 0; row < ROWS; row++) {
        double x = uniform(random, 0, 10);
        add_row(csv, (double[]){x, uniform(random, 0, 10)}, 2, NULL);
    }
}

// Each kind is high in features of its own. Three drifts, which all kinds share, vary more, and so
// are the first three components.
static void add_wide(GString *csv, GRand *random)
{
    enum { ROWS = 800, FEATURES = 40, KINDS = 8, DRIFTS = 3 };
    for (int feature = 0; feature < FEATURES; feature++)
        g_string_append_printf(csv, "x%d,", feature + 1);
    g_string_append(csv, "class\n");
    for (int row = 0; row < ROWS; row++) {
        double drifts[DRIFTS], values[FEATURES];
        for (int i = 0; i < DRIFTS; i++)
            drifts[i] = uniform(random, -1.3, 1.3);
        for (int i = 0; i < FEATURES; i++)
            values[i] =
                2.5 * (i % KINDS == row % KINDS) + drifts[i % DRIFTS] + 0.6 * normal(random);
        add_row(csv, values, FEATURES, (char[]){(char)('a' + row % KINDS), '\0'});
    }
}

#define FLAT "x,y,class\n"
#define SOLID "x,y,z,class\n"
#define BLOBS(...)          \
    .blobs = (const Blob[]) \
    {                       \
        __VA_ARGS__,        \
        {                   \
            0               \
        }                   \
    }

// clang-format off
const BuiltinSample builtin_samples[] = {
    {"blobs", "Round, equal and apart: what k-means is made for", .k = 3, .header = FLAT,
     BLOBS({"left", 100, {-4, -1.5}, .deviation = {0.9, 0.9}},
            {"top", 100, {0, 3.5}, .deviation = {0.9, 0.9}},
            {"right", 100, {3.5, -2}, .deviation = {0.9, 0.9}})},
    {"moons", "No straight border parts them", .k = 2, .header = FLAT,
     BLOBS({"upper", 150, {0, 0}, {0.06, 0.06}, .radius = 1, .to = 0.5, .second_axis = 1},
            {"lower", 150, {1, 0.5}, {0.06, 0.06}, .radius = 1, .from = 0.5, .to = 1,
             .second_axis = 1})},
    {"rings", "Two clusters with the same centre", .k = 2, .header = FLAT,
     BLOBS({"inner", 120, {0}, {0.05, 0.05}, .radius = 0.4, .to = 1, .second_axis = 1},
            {"outer", 280, {0}, {0.05, 0.05}, .radius = 1, .to = 1, .second_axis = 1})},
    {"stretched", "Long clusters side by side, for a mixture", .k = 3, .header = FLAT,
     BLOBS({"upper", 150, {-1.5, 1.2}, .deviation = {1.7, 0.25}, .shear = 0.45},
            {"lower", 150, {0.3, -0.4}, .deviation = {1.7, 0.25}, .shear = 0.45},
            {"round", 100, {4.5, -1.6}, .deviation = {0.5, 0.5}})},
    {"unequal", "One large cluster beside two small ones", .k = 3, .header = FLAT,
     BLOBS({"large", 400, {0, 0}, .deviation = {1.4, 1.4}},
            {"upper", 50, {5.2, 1.3}, .deviation = {0.3, 0.3}},
            {"lower", 50, {5.2, -1.3}, .deviation = {0.3, 0.3}})},
    {"outliers", "Three clusters, and strays that belong to none", .k = 3, .header = FLAT,
     BLOBS({"left", 100, {-2.2, -1}, .deviation = {0.45, 0.45}},
            {"top", 100, {0, 2}, .deviation = {0.45, 0.45}},
            {"right", 100, {2.2, -1}, .deviation = {0.45, 0.45}}), .add_more = add_strays},
    {"uniform", "No clusters at all, though k-means finds some", .k = 4, .header = "x,y\n",
     .add_more = add_no_clusters},
    // Unscaled, the grams drown the metres, though only length parts the kinds well.
    {"units", "Grams beside metres: scaling decides the answer", .k = 2,
     .header = "mass_g,length_m,class\n",
     BLOBS({"long", 150, {2100, 0.9}, .deviation = {450, 0.045}},
            {"short", 150, {1900, 0.5}, .deviation = {450, 0.045}})},
    {"blobs3d", "Four round clusters in 3D", .k = 4, .header = SOLID,
     BLOBS({"a", 120, {-3, -3, -2}, .deviation = {0.9, 0.9, 0.9}},
            {"b", 120, {3, 3, -2}, .deviation = {0.9, 0.9, 0.9}},
            {"c", 120, {-3, 3, 2}, .deviation = {0.9, 0.9, 0.9}},
            {"d", 120, {3, -3, 2}, .deviation = {0.9, 0.9, 0.9}})},
    {"links", "Two links of a chain, in 3D", .k = 2, .header = SOLID,
     BLOBS({"level", 300, {0}, {0.07, 0.07, 0.07}, .radius = 1, .to = 1, .second_axis = 1},
            {"upright", 300, {1}, {0.07, 0.07, 0.07}, .radius = 1, .to = 1, .second_axis = 2})},
    {"plates", "Three flat clusters in 3D, seen only from the edge", .k = 3, .header = SOLID,
     BLOBS({"back", 200, {0, 1.5, 0}, .deviation = {2, 0.2, 2}, .shear = 0.7},
            {"middle", 200, {0, 0, 0}, .deviation = {2, 0.2, 2}, .shear = 0.7},
            {"front", 200, {0, -1.5, 0}, .deviation = {2, 0.2, 2}, .shear = 0.7})},
    {"wide", "40 features, where PCA shows a smear and a map 8 clusters", .k = 8,
     .add_more = add_wide},
    {"balloons", "A picture, repainted in k colours", .k = 8, .file = "/data/balloons.png"},
    {"iris", "Fisher's 150 irises, of three species", .k = 3, .file = "/data/iris.csv"},
    {"diabetes", "768 patients with 8 measurements each", .k = 2, .file = "/data/diabetes.csv",
     .header = "class,pregnancies,glucose,blood_pressure,skin_fold,insulin,bmi,pedigree,age\n"},
    {0},
};
// clang-format on

static GBytes *write_file(const BuiltinSample *sample)
{
    GString *csv = g_string_new(sample->header);
    size_t size = 0;
    const char *bytes = sample->file ? embedded_file(sample->file, &size) : "";
    g_string_append_len(csv, bytes, (gssize)size);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (const Blob *blob = sample->blobs; blob && blob->rows > 0; blob++)
        add_blob(csv, random, blob);
    if (sample->add_more)
        sample->add_more(csv, random);
    return g_string_free_to_bytes(csv);
}

GBytes *samples_file(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const BuiltinSample *sample = builtin_samples; sample->name; sample++) {
        if (g_ascii_strcasecmp(sample->name, name) == 0)
            return write_file(sample);
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", sample->name);
    }
    g_autofree char *shown = text_printable(name);
    if (*name)
        g_set_error(error, KREEL_ERROR, ERROR_USAGE, "there is no sample '%s'; the samples are %s",
                    shown, names->str);
    else
        g_set_error(error, KREEL_ERROR, ERROR_USAGE, "name one of the samples: %s", names->str);
    return NULL;
}
