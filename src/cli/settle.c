// Fills in what a command line implies, and refuses what makes no sense as a whole.
#include "cli/console.h"
#include "cli/options.h"
#include "recipe/centres.h"

#include <string.h>

static bool check_apart(const Request *request, const char *first, const char *second,
                        GError **error)
{
    return !request_gives(request, first) || !request_gives(request, second) ||
           refuse(error, "--%s and --%s do not go together; choose one", first, second);
}

static bool check_conflicts(const Request *request, GError **error)
{
    static const char *const pairs[][2] = {
        {"init", "init-rows"},     {"init", "init-centres"},     {"init-rows", "init-centres"},
        {"restarts", "init-rows"}, {"restarts", "init-centres"}, {"newick", "json"},
        {"newick", "trace"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (!check_apart(request, pairs[i][0], pairs[i][1], error))
            return false;
    }
    if (request->command == COMMAND_TREE && !check_apart(request, "trace", "json", error))
        return false;
    if (request->recipe.start_from_tree && request->recipe.kmeans.restarts > 1)
        return refuse(error, "--init tree always starts the same way, so --restarts has no effect");
    int printed =
        request_piped_files(request) + (request->json || request->trace || request->newick);
    return printed <= 1 || refuse(error, "two results would share standard output; name a file");
}

// Without -k, the start says how many clusters there are. A pipe cannot be read twice to find out.
static void imply_k(Recipe *recipe)
{
    if (recipe->kmeans.initial_rows)
        recipe->kmeans.k = recipe->kmeans.initial_rows->len;
    if (recipe->centres_path && g_file_test(recipe->centres_path, G_FILE_TEST_IS_REGULAR))
        recipe->kmeans.k = MAX(centres_count(recipe->centres_path), 1);
}

static void fill_lists(Request *request)
{
    if (request->feature_lists->len == 0)
        g_ptr_array_add(request->feature_lists, NULL);
    if (request->ks->len > 0)
        return;
    imply_k(&request->recipe);
    if (request->command == COMMAND_SWEEP)
        append_usual_sweep(request->ks);
    else
        g_array_append_val(request->ks, request->recipe.kmeans.k);
}

static bool check_lists(const Request *request, GError **error)
{
    const KmeansOptions *kmeans = &request->recipe.kmeans;
    bool several_ks = request->ks->len > 1;
    if (several_ks && request->command != COMMAND_EXPORT && request->command != COMMAND_SWEEP)
        return refuse(error, "-k takes one number here; export and sweep take several");
    if (request->feature_lists->len > 1 && request->command != COMMAND_EXPORT)
        return refuse(error, "only export takes several -f; write one list with commas");
    if (several_ks && (kmeans->initial_rows || request->recipe.centres_path))
        return refuse(error, "a given start fits one k, so -k takes one number");
    if (kmeans->initial_rows && kmeans->initial_rows->len != kmeans->k)
        return refuse(error, "--init-rows names %u row%s, but -k is %zu", kmeans->initial_rows->len,
                      text_plural(kmeans->initial_rows->len), kmeans->k);
    if (request->view.only_cluster > kmeans->k)
        return refuse(error, "--only %zu needs a -k of at least that", request->view.only_cluster);
    return true;
}

static bool names_a_folder(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *name = g_path_get_basename(path);
    return G_IS_DIR_SEPARATOR(path[strlen(path) - 1]) || !strchr(name, '.');
}

static bool settle_output(Request *request, GError **error)
{
    const char *output = request->output;
    request->output_is_folder = !output || names_a_folder(output);
    if (g_strcmp0(output, STANDARD_OUTPUT) == 0 && console_is_terminal(stdout))
        return refuse(error, "a video cannot go to a terminal; give -o a file");
    if (request->window && !request->output_is_folder)
        return refuse(error, "with the window, -o is the folder for its exports, not a file");
    if (!request_exports(request))
        return true;

    bool several = request->command == COMMAND_EXPORT &&
                   (request->ks->len > 1 || request->feature_lists->len > 1);
    if (several && !request->output_is_folder)
        return refuse(error, "several videos cannot all be %s; give -o a folder", output);
    if (several && (request->assignments_path || request->centres_path))
        return refuse(error, "--assignments and --centres hold one run; give one -k and one -f");
    g_autofree char *typical = g_strconcat("picture.", request_extension(request), NULL);
    if (!encoding_choose(&request->encoding, request->output_is_folder ? typical : output,
                         request->codec, error))
        return false;
    return request->command != COMMAND_SWEEP || encoding_is_still(request->encoding) ||
           refuse(error, "a sweep is a still picture; give -o a name that ends in .png or .svg");
}

static bool check_needs(const Request *request, GError **error)
{
    for (const Option *option = option_table; option->name; option++) {
        const char *lack = option_lack(option, request);
        if (lack && request_gives(request, option->name))
            return refuse(error, "%s has no effect %s", option_spelling(option).text, lack);
    }
    return true;
}

bool request_settle(Request *request, GError **error)
{
    fill_lists(request);
    return check_conflicts(request, error) && check_lists(request, error) &&
           settle_output(request, error) && check_needs(request, error);
}
