// A sample is read as any file is, so that every option of the reader applies to it.
#include "table/samples.h"

#include "util/embedded.h"
#include "util/text.h"

#include <math.h>

// Rounding to so few decimals also hides the last bit of a system's sine.
enum { SEED = 1, DECIMALS = 3, MOST_AXES = 3 };

struct SampleWriter {
    GString *csv;
    GRand *random;
    int axes;
};

// A normal cloud. Its second coordinate gains `shear` times the first one's offset.
typedef struct {
    const char *class;
    int rows;
    double mean[MOST_AXES];
    double deviation[MOST_AXES];
    double shear;
} Blob;

// Part of a circle, blurred. It lies in the plane of the first axis and `second_axis`.
typedef struct {
    const char *class;
    int rows;
    double middle[MOST_AXES];
    double radius;
    double from, to; // in turns
    int second_axis;
    double blur;
} Arc;

static double uniform(SampleWriter *writer, double low, double high)
{
    return low + (high - low) * g_rand_double(writer->random);
}

// By Box and Muller's transform.
static double normal(SampleWriter *writer)
{
    double length = sqrt(-2 * log(1 - uniform(writer, 0, 1)));
    return length * cos(uniform(writer, 0, 2 * G_PI));
}

static void add_row(SampleWriter *writer, const double *values, const char *class)
{
    for (int axis = 0; axis < writer->axes; axis++)
        g_string_append_printf(writer->csv, "%s%s", axis > 0 ? "," : "",
                               text_fixed(values[axis], DECIMALS).text);
    g_string_append_printf(writer->csv, "%s%s\n", class ? "," : "", class ? class : "");
}

static void add_blob(SampleWriter *writer, Blob blob)
{
    for (int row = 0; row < blob.rows; row++) {
        double values[MOST_AXES] = {0};
        for (int axis = 0; axis < writer->axes; axis++)
            values[axis] = blob.mean[axis] + blob.deviation[axis] * normal(writer);
        values[1] += blob.shear * (values[0] - blob.mean[0]);
        add_row(writer, values, blob.class);
    }
}

static void add_arc(SampleWriter *writer, Arc arc)
{
    for (int row = 0; row < arc.rows; row++) {
        double angle = 2 * G_PI * (arc.from + (arc.to - arc.from) * (row + 0.5) / arc.rows);
        double values[MOST_AXES] = {0};
        for (int axis = 0; axis < writer->axes; axis++)
            values[axis] = arc.middle[axis] + arc.blur * normal(writer);
        values[0] += arc.radius * cos(angle);
        values[arc.second_axis] += arc.radius * sin(angle);
        add_row(writer, values, arc.class);
    }
}

static void blobs(SampleWriter *writer)
{
    add_blob(writer, (Blob){"left", 100, {-4, -1.5}, {0.9, 0.9}, 0});
    add_blob(writer, (Blob){"top", 100, {0, 3.5}, {0.9, 0.9}, 0});
    add_blob(writer, (Blob){"right", 100, {3.5, -2}, {0.9, 0.9}, 0});
}

static void moons(SampleWriter *writer)
{
    add_arc(writer, (Arc){"upper", 150, {0, 0}, 1, 0, 0.5, 1, 0.06});
    add_arc(writer, (Arc){"lower", 150, {1, 0.5}, 1, 0.5, 1, 1, 0.06});
}

static void rings(SampleWriter *writer)
{
    add_arc(writer, (Arc){"inner", 120, {0}, 0.4, 0, 1, 1, 0.05});
    add_arc(writer, (Arc){"outer", 280, {0}, 1, 0, 1, 1, 0.05});
}

static void stretched(SampleWriter *writer)
{
    add_blob(writer, (Blob){"upper", 150, {-1.5, 1.2}, {1.7, 0.25}, 0.45});
    add_blob(writer, (Blob){"lower", 150, {0.3, -0.4}, {1.7, 0.25}, 0.45});
    add_blob(writer, (Blob){"round", 100, {4.5, -1.6}, {0.5, 0.5}, 0});
}

static void unequal(SampleWriter *writer)
{
    add_blob(writer, (Blob){"large", 400, {0, 0}, {1.4, 1.4}, 0});
    add_blob(writer, (Blob){"upper", 50, {5.2, 1.3}, {0.3, 0.3}, 0});
    add_blob(writer, (Blob){"lower", 50, {5.2, -1.3}, {0.3, 0.3}, 0});
}

static void outliers(SampleWriter *writer)
{
    enum { STRAYS = 24 };
    add_blob(writer, (Blob){"left", 100, {-2.2, -1}, {0.45, 0.45}, 0});
    add_blob(writer, (Blob){"top", 100, {0, 2}, {0.45, 0.45}, 0});
    add_blob(writer, (Blob){"right", 100, {2.2, -1}, {0.45, 0.45}, 0});
    for (int row = 0; row < STRAYS; row++) {
        double angle = uniform(writer, 0, 2 * G_PI);
        double reach = uniform(writer, 0.55, 1);
        add_row(writer, (double[MOST_AXES]){12 * reach * cos(angle), 8 * reach * sin(angle)},
                "stray");
    }
}

static void no_clusters(SampleWriter *writer)
{
    enum { ROWS = 500 };
    for (int row = 0; row < ROWS; row++) {
        double x = uniform(writer, 0, 10);
        add_row(writer, (double[MOST_AXES]){x, uniform(writer, 0, 10)}, NULL);
    }
}

// Unscaled, the grams drown the metres, though only length parts the kinds well.
static void units(SampleWriter *writer)
{
    add_blob(writer, (Blob){"long", 150, {2100, 0.9}, {450, 0.045}, 0});
    add_blob(writer, (Blob){"short", 150, {1900, 0.5}, {450, 0.045}, 0});
}

static void blobs_3d(SampleWriter *writer)
{
    add_blob(writer, (Blob){"a", 120, {-3, -3, -2}, {0.9, 0.9, 0.9}, 0});
    add_blob(writer, (Blob){"b", 120, {3, 3, -2}, {0.9, 0.9, 0.9}, 0});
    add_blob(writer, (Blob){"c", 120, {-3, 3, 2}, {0.9, 0.9, 0.9}, 0});
    add_blob(writer, (Blob){"d", 120, {3, -3, 2}, {0.9, 0.9, 0.9}, 0});
}

static void links(SampleWriter *writer)
{
    add_arc(writer, (Arc){"level", 300, {0}, 1, 0, 1, 1, 0.07});
    add_arc(writer, (Arc){"upright", 300, {1}, 1, 0, 1, 2, 0.07});
}

static void plates(SampleWriter *writer)
{
    add_blob(writer, (Blob){"back", 200, {0, 1.5, 0}, {2, 0.2, 2}, 0.7});
    add_blob(writer, (Blob){"middle", 200, {0, 0, 0}, {2, 0.2, 2}, 0.7});
    add_blob(writer, (Blob){"front", 200, {0, -1.5, 0}, {2, 0.2, 2}, 0.7});
}

// Each kind is high in features of its own. Three drifts, which all kinds share, vary more, and so
// are the first three components.
static void wide(SampleWriter *writer)
{
    enum { ROWS = 800, FEATURES = 40, KINDS = 8, DRIFTS = 3 };
    writer->axes = FEATURES;
    for (int feature = 0; feature < FEATURES; feature++)
        g_string_append_printf(writer->csv, "x%d,", feature + 1);
    g_string_append(writer->csv, "class\n");
    for (int row = 0; row < ROWS; row++) {
        double drifts[DRIFTS], values[FEATURES];
        for (int i = 0; i < DRIFTS; i++)
            drifts[i] = uniform(writer, -1.3, 1.3);
        for (int i = 0; i < FEATURES; i++)
            values[i] =
                2.5 * (i % KINDS == row % KINDS) + drifts[i % DRIFTS] + 0.6 * normal(writer);
        add_row(writer, values, (char[]){(char)('a' + row % KINDS), '\0'});
    }
}

#define FLAT "x,y,class\n"
#define SOLID "x,y,z,class\n"

// clang-format off
const BuiltinSample builtin_samples[] = {
    {.name = "blobs", .k = 3, .header = FLAT, .generate = blobs,
     .lesson = "Round, equal and apart: what k-means is made for"},
    {.name = "moons", .k = 2, .header = FLAT, .generate = moons,
     .lesson = "No straight border parts them"},
    {.name = "rings", .k = 2, .header = FLAT, .generate = rings,
     .lesson = "Two clusters with the same centre"},
    {.name = "stretched", .k = 3, .header = FLAT, .generate = stretched,
     .lesson = "Long clusters side by side, for a mixture"},
    {.name = "unequal", .k = 3, .header = FLAT, .generate = unequal,
     .lesson = "One large cluster beside two small ones"},
    {.name = "outliers", .k = 3, .header = FLAT, .generate = outliers,
     .lesson = "Three clusters, and strays that belong to none"},
    {.name = "uniform", .k = 4, .header = "x,y\n", .generate = no_clusters,
     .lesson = "No clusters at all, though k-means finds some"},
    {.name = "units", .k = 2, .header = "mass_g,length_m,class\n", .generate = units,
     .lesson = "Grams beside metres: scaling decides the answer"},
    {.name = "blobs3d", .k = 4, .header = SOLID, .generate = blobs_3d,
     .lesson = "Four round clusters in 3D"},
    {.name = "links", .k = 2, .header = SOLID, .generate = links,
     .lesson = "Two links of a chain, in 3D"},
    {.name = "plates", .k = 3, .header = SOLID, .generate = plates,
     .lesson = "Three flat clusters in 3D, seen only from the edge"},
    {.name = "wide", .k = 8, .header = "", .generate = wide,
     .lesson = "40 features, where PCA shows a smear and a map 8 clusters"},
    {.name = "balloons", .k = 8, .file = "/data/balloons.png",
     .lesson = "A picture, repainted in k colours"},
    {.name = "iris", .k = 3, .file = "/data/iris.csv",
     .lesson = "Fisher's 150 irises, of three species"},
    {.name = "diabetes", .k = 2, .file = "/data/diabetes.csv",
     .header = "class,pregnancies,glucose,blood_pressure,skin_fold,insulin,bmi,pedigree,age\n",
     .lesson = "768 patients with 8 measurements each"},
    {0},
};
// clang-format on

static GBytes *write_file(const BuiltinSample *sample)
{
    SampleWriter writer = {.csv = g_string_new(sample->header)};
    if (sample->file) {
        size_t size = 0;
        const char *bytes = embedded_file(sample->file, &size);
        g_string_append_len(writer.csv, bytes, (gssize)size);
    } else {
        writer.random = g_rand_new_with_seed(SEED);
        writer.axes = g_str_equal(sample->header, SOLID) ? 3 : 2;
        sample->generate(&writer);
        g_rand_free(writer.random);
    }
    return g_string_free_to_bytes(writer.csv);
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
