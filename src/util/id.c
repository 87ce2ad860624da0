#include "util/id.h"

#include <stdatomic.h>

uint64_t id_new(void)
{
    static _Atomic uint64_t last;
    return ++last;
}
