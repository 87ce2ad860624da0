// What the tests of safe writing share. Each file is saved with the text "new".
#pragma once

#include "util/outfile.h"

#include "scratch.h"

#include <glib/gstdio.h>

#define KEEP ((OutFileRules){.replace = false})
#define REPLACE ((OutFileRules){.replace = true})

static inline OutFile *start(const char *path, OutFileRules rules)
{
    g_autoptr(GError) error = NULL;
    OutFile *file = outfile_open(path, rules, &error);
    g_assert_no_error(error);
    fputs("new", file->stream);
    return file;
}

static inline void save(const char *path, OutFileRules rules)
{
    g_autoptr(OutFile) file = start(path, rules);
    g_assert_true(outfile_commit(file, NULL));
}

static inline void assert_refused(const char *path, OutFileRules rules, int code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(outfile_open(path, rules, &error));
    g_assert_error(error, KREEL_ERROR, code);
    g_assert_nonnull(strstr(error->message, words));
}

// Each of `names` is the same file, and standard input is open on it too.
static inline void assert_no_name_replaces_the_input(const char *const *names, size_t count)
{
    for (size_t input = 0; input <= count; input++) {
        const char *inputs[] = {"missing", input < count ? names[input] : "-", NULL};
        OutFileRules rules = {.replace = true, .inputs = inputs};
        for (size_t output = 0; output < count; output++)
            assert_refused(names[output], rules, ERROR_FAILED, "input file");
    }
}

static inline bool are_one_target(const char *a, const char *b)
{
    g_autoptr(OutFile) first = start(a, REPLACE);
    g_autoptr(OutFile) second = start(b, REPLACE);
    g_autofree char *first_identity = outfile_identity(first);
    g_autofree char *second_identity = outfile_identity(second);
    return g_str_equal(first_identity, second_identity);
}
