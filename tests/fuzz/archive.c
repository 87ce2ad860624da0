#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_table("", data, size, &(TableOptions){.sheet = size % 4 == 3 ? "2" : NULL}, NULL);
    return 0;
}
