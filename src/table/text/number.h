// Decimal text to the nearest double, whatever the locale.
#pragma once

#include <stdbool.h>

// True if all of [start, end) is a sign, digits around one `point`, and an exponent, such as +1,
// .28 or 1e-3. The value is infinite when it is too large for a double.
bool number_parse(const char *start, const char *end, char point, double *value);
