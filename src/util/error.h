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

// An option that would settle a refusal, such as {"rows", "all,-5"}: its long name, without dashes.
// Both strings last as long as the program.
typedef struct {
    const char *option;
    const char *value;
} Remedy;

enum { MOST_REMEDIES = 4 };

// Adds one to an error that was just set, if there is an error. Copies of the error keep it.
void error_offer(GError **error, const char *option, const char *value);

// The same, and false, as in `return fail(error, ...) || fail_offering(error, "header", "yes")`.
#define fail_offering(error, option, value) (error_offer(error, option, value), false)

// The likeliest first, and then one with no `option`. For an error of any domain.
const Remedy *error_remedies(const GError *error);

// Sets *error and is false, so that a function can `return fail(error, ...)`.
#define fail_as(error, code, ...) (g_set_error(error, KREEL_ERROR, code, __VA_ARGS__), false)
#define fail(error, ...) fail_as(error, ERROR_FAILED, __VA_ARGS__)
