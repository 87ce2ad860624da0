#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_table("", data, size, &(TableOptions){0}, NULL);
    return 0;
}
