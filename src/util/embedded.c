#include "util/embedded.h"

#include <gio/gio.h>

GResource *embedded_get_resource(void); // generated from assets/embedded.xml

const char *embedded_file(const char *path, size_t *size)
{
    g_autoptr(GBytes) bytes = g_resource_lookup_data(embedded_get_resource(), path, 0, NULL);
    g_assert(bytes);
    return g_bytes_get_data(bytes, size);
}
