// For tests that write files.
#pragma once

#include <glib.h>
#include <stdio.h>

// Adds a test that runs in an empty folder of its own, which is removed afterwards.
void scratch_test_add(const char *path, GTestFunc test);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void assert_text(const char *path, const char *expected);

// How many entries the current folder has, hidden ones included.
int count_entries(void);

// Until it is called again with 0, files cannot grow past `bytes`, as on a full disk.
void limit_file_size(size_t bytes);

// scratch_test_add, for a test that calls limit_file_size. A system with no such limit skips it.
void full_disk_test_add(const char *path, GTestFunc test);

// A standard stream, redirected into a file.
typedef struct {
    FILE *stream;
    int saved;
} Capture;

Capture capture_begin(FILE *stream, const char *path);
void capture_end(Capture capture);
