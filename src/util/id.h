#pragma once

#include <stdint.h>

// A number that no other call returns, and never 0.
uint64_t id_new(void);
