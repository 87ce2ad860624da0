// Shared by the tests of tables and the fuzz targets.
#pragma once

#include "table/extended.h"
#include "util/system.h"

#include <glib/gstdio.h>

// What table_write_extended writes, or NULL if it fails.
static inline GString *written_with(const Table *table, const ExtraColumns *extra)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "kreel-XXXXXX", NULL);
    FILE *stream = system_create_unique(path, true);
    g_assert_nonnull(stream);
    bool done = table_write_extended(table, extra, stream, NULL, NULL);
    g_autoptr(GString) text = g_string_set_size(g_string_new(NULL), (size_t)ftell(stream));
    g_assert_cmpint(fseek(stream, 0, SEEK_SET), ==, 0);
    g_assert_cmpuint(fread(text->str, 1, text->len, stream), ==, text->len);
    g_assert_cmpint(fclose(stream), ==, 0);
    g_assert_cmpint(g_unlink(path), ==, 0);
    return done ? g_steal_pointer(&text) : NULL;
}
