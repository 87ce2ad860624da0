#pragma once

#include <glib.h>

// A file listed in assets/embedded.xml, such as "/data/diabetes.csv". The bytes end in a NUL that
// *size leaves out, and last as long as the program. `size` may be NULL.
const char *embedded_file(const char *path, size_t *size);
