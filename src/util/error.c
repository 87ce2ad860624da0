#include "util/error.h"

GQuark kreel_error_quark(void)
{
    return g_quark_from_static_string("kreel-error");
}
