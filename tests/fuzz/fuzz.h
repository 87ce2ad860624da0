// What the libFuzzer targets share. tools/fuzz builds and runs them.
#pragma once

#include "table/dataset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Reads `prefix` and then the data as a file, and aborts if the result breaks a promise of
// table.h or dataset.h.
void fuzz_table(const char *prefix, const uint8_t *data, size_t size, const TableOptions *options,
                const char *features);
