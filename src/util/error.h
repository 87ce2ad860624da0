// The one error domain. A message names the cause and what to do next, with no full stop.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define KREEL_ERROR kreel_error_quark()

typedef enum {
    ERROR_FAILED,    // bad input, or the system refused
    ERROR_USAGE,     // an option is wrong
    ERROR_CANCELLED, // the user asked to stop
    ERROR_EXISTS,    // an output would replace a file without permission
} ErrorCode;

GQuark kreel_error_quark(void);

// Sets *error and is false, so that a function can `return fail(error, ...)`.
#define fail_as(error, code, ...) (g_set_error(error, KREEL_ERROR, code, __VA_ARGS__), false)
#define fail(error, ...) fail_as(error, ERROR_FAILED, __VA_ARGS__)
