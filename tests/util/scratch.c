#include "scratch.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void remove_tree(const char *path)
{
    if (g_remove(path) == 0)
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_assert_cmpint(g_rmdir(path), ==, 0);
}

static void run_in_scratch(const void *test)
{
    g_autofree char *previous = g_get_current_dir();
    g_autofree char *folder = g_dir_make_tmp("kreel-test-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    ((GTestFunc)test)();
    g_assert_cmpint(g_chdir(previous), ==, 0);
    remove_tree(folder);
}

void scratch_test_add(const char *path, GTestFunc test)
{
    g_test_add_data_func(path, (const void *)test, run_in_scratch);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = g_fopen(path, "wb");
    g_assert_cmpuint(fwrite(bytes, 1, size, file), ==, size);
    g_assert_cmpint(fclose(file), ==, 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void assert_text(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

int count_entries(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

Capture capture_begin(FILE *stream, const char *path)
{
    fflush(stream);
    Capture capture = {stream, dup(fileno(stream))};
    FILE *file = g_fopen(path, "wb");
    dup2(fileno(file), fileno(stream));
    fclose(file);
    return capture;
}

void capture_end(Capture capture)
{
    fflush(capture.stream);
    dup2(capture.saved, fileno(capture.stream));
    close(capture.saved);
}
