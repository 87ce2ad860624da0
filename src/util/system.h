// All that differs between systems and that GLib does not hide. Meson builds either posix/ or
// windows/, and no other source calls the system.
#pragma once

#include "util/error.h"

// Memory

// Bytes that this process can still be given and use.
size_t system_memory_available(void);

// NULL on failure. `alignment` is a power of two, and the least that the block will have.
void *system_allocate(size_t bytes, size_t alignment);
void system_release(void *block);
