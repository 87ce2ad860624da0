#include "method/options.h"

MethodOptions method_options_copy(const MethodOptions *options)
{
    if (options->start.values)
        g_array_ref(options->start.values);
    if (options->moves)
        g_ptr_array_ref(options->moves);
    return *options;
}

void method_options_clear(MethodOptions *options)
{
    g_clear_pointer(&options->start.values, g_array_unref);
    g_clear_pointer(&options->moves, g_ptr_array_unref);
}

void method_options_set_start(MethodOptions *options, Start start)
{
    g_clear_pointer(&options->start.values, g_array_unref);
    options->start = start;
    if (!start_is_random(start))
        options->restarts = 0;
}
