#include "cli/options.h"

Request request_new(Command command)
{
    Request request = {
        .command = command,
        .recipe = recipe_default(),
        .ks = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .feature_lists = g_ptr_array_new(),
        .view = view_default(),
        .format = {.width = 1280, .height = 720, .fps = 30},
        .window = command == COMMAND_WINDOW,
    };
    if (command == COMMAND_TREE) {
        request.recipe.space.kind = SPACE_FULL;
        request.recipe.kmeans.k = 0;
    }
    return request;
}

void request_clear(Request *request)
{
    recipe_clear(&request->recipe);
    g_clear_pointer(&request->ks, g_array_unref);
    g_clear_pointer(&request->feature_lists, g_ptr_array_unref);
}

bool request_gives(const Request *request, const char *option_name)
{
    return request->given >> (option_find(option_name) - option_table) & 1;
}

bool request_exports(const Request *request)
{
    return request->command == COMMAND_EXPORT || (request->output && !request->window);
}

const char *request_extension(const Request *request)
{
    bool video = request->window || request_gives(request, "codec") ||
                 (request->command == COMMAND_EXPORT && request->iteration == 0);
    return video ? "avi" : "png";
}

int request_piped_files(const Request *request)
{
    return (g_strcmp0(request->output, STANDARD_OUTPUT) == 0) +
           (g_strcmp0(request->assignments_path, STANDARD_OUTPUT) == 0) +
           (g_strcmp0(request->centres_path, STANDARD_OUTPUT) == 0);
}

bool request_wants_summary(const Request *request)
{
    return !request->json && !request->newick && request_piped_files(request) == 0;
}

void append_usual_sweep(GArray *ks)
{
    for (size_t k = 1; k <= SWEEP_LAST_K; k++)
        g_array_append_val(ks, k);
}
