// Failures that cannot be returned: GLib and OpenMP end the program when they can have no more
// memory or threads.
#pragma once

// From now on such a failure, and any g_error, is a message and exit status 1, and leaves no
// unfinished file.
void fatal_install(void);
