#include "method/mixture/checks.h"

#include "method/kmeans/check.h"
#include "util/text.h"

// Full covariances take d^2 numbers each in every iteration of the history, and d^2 work a row.
enum { MAX_FULL_DIMENSIONS = 256, MAX_FULL_ENTRIES = 1 << 22 };

bool mixture_check_size(CovarianceKind kind, size_t k, size_t dimensions, GError **error)
{
    if (kind != COVARIANCE_FULL || dimensions == 0)
        return true;
    if (dimensions > MAX_FULL_DIMENSIONS)
        return fail(error,
                    "full covariances take at most %d features, and there are %s: use "
                    "--covariance diagonal, or fewer features",
                    MAX_FULL_DIMENSIONS, text_count(dimensions).text);
    size_t most = MAX_FULL_ENTRIES / covariance_size(kind, dimensions);
    return k <= most ||
           fail(error,
                "with %zu feature%s, full covariances allow k up to %s: use --covariance "
                "diagonal, or a smaller k",
                dimensions, text_plural(dimensions), text_count(most).text);
}

// The rows, k, a start and the moves must be ones that k-means would take.
static bool check_start(const MixtureOptions *options, Matrix start, Matrix points, const Job *job,
                        GError **error)
{
    g_autoptr(GArray) centres = g_array_new(false, false, sizeof(double));
    g_array_append_vals(centres, start.values, (unsigned)matrix_size(start));
    MethodOptions same = {
        .k = options->k, .start = {START_CENTRES, .values = centres}, .moves = options->moves};
    return kmeans_options_check(&same, points, job, error);
}

bool mixture_options_check(const MixtureOptions *options, Matrix points, const Job *job,
                           GError **error)
{
    if (!mixture_check_size(options->covariance, options->k, points.columns, error))
        return false;
    size_t first = 0;
    do {
        Matrix start = matrix_slice_at_most(options->starts, first, options->k);
        if (!check_start(options, start, points, job, error))
            return false;
        first += options->k;
    } while (first < options->starts.rows);
    return true;
}
