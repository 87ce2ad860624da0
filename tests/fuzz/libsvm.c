#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_table("1 1:1\n", data, size, &(TableOptions){0}, NULL);
    return 0;
}
