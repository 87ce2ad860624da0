#include "saving.h"

static void test_appears_only_when_committed(void)
{
    g_autoptr(OutFile) file = start("out", KEEP);
    g_assert_false(g_file_test("out", G_FILE_TEST_EXISTS));
    g_assert_true(outfile_commit(file, NULL));
    assert_text("out", "new");
    g_assert_cmpint(count_entries(), ==, 1);
}

static void test_giving_up_leaves_the_older_file(void)
{
    write_text("out", "old");
    outfile_free(start("out", REPLACE));
    assert_text("out", "old");
    g_assert_cmpint(count_entries(), ==, 1);
}

static void test_replacing_needs_leave(void)
{
    write_text("out", "old");
    assert_refused("out", KEEP, ERROR_EXISTS, "--force");
    save("out", REPLACE);
    assert_text("out", "new");
}

static void test_keeps_a_file_that_appeared_meanwhile(void)
{
    g_autoptr(OutFile) file = start("out", KEEP);
    write_text("out", "theirs");
    g_autoptr(GError) error = NULL;
    g_assert_false(outfile_commit(file, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_EXISTS);
    assert_text("out", "theirs");
}

static void test_a_full_disk_harms_nothing(void)
{
    write_text("out", "old");
    // A short text fails when it is flushed, and a long one sooner.
    for (int length = 10; length <= 100000; length *= 100) {
        g_autoptr(OutFile) file = start("out", REPLACE);
        limit_file_size(5);
        fprintf(file->stream, "%*s", length, "");
        bool committed = outfile_commit(file, NULL);
        limit_file_size(0);
        g_assert_false(committed);
    }
    assert_text("out", "old");
    g_assert_cmpint(count_entries(), ==, 1);
}

static void test_redirected_output_keeps_its_place(void)
{
    Capture capture = capture_begin(stdout, "log");
    printf("before ");
    save("/dev/stdout", KEEP);
    printf(" after");
    capture_end(capture);
    assert_text("log", "before new after");
}

static void test_writes_any_bytes_under_any_name(void)
{
    g_autoptr(OutFile) file = start("данные 数据", KEEP);
    fputs("\n\r\n\032.", file->stream);
    g_assert_true(outfile_commit(file, NULL));
    assert_text("данные 数据", "new\n\r\n\032.");
}

static void test_the_null_device_takes_anything(void)
{
    save("/dev/null", KEEP);
    g_assert_cmpint(count_entries(), ==, 0);
}

static void test_explains_impossible_targets(void)
{
    assert_refused(".", REPLACE, ERROR_FAILED, "is a folder");
    assert_refused("no\xC2\x9Bwhere/out", KEEP, ERROR_FAILED, "no where/out: its folder does not");
    assert_refused("nowhere/", KEEP, ERROR_FAILED, "does not exist");
    assert_refused("", KEEP, ERROR_USAGE, "empty");
    g_assert_cmpint(count_entries(), ==, 0);
}

static void test_two_targets_are_one_as_the_folder_has_it(void)
{
    g_assert_cmpint(g_mkdir("sub", 0700), ==, 0);
    g_assert_true(are_one_target("out", "sub/../out"));
    g_assert_false(are_one_target("out", "sub/out"));
    g_assert_false(are_one_target("out", "other"));
    bool judged_one = are_one_target("Итог", "итог");
    write_text("Итог", "");
    g_assert_cmpint(judged_one, ==, g_file_test("итог", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/outfile/appears-only-when-committed", test_appears_only_when_committed);
    scratch_test_add("/outfile/giving-up-leaves-the-older-file",
                     test_giving_up_leaves_the_older_file);
    scratch_test_add("/outfile/replacing-needs-leave", test_replacing_needs_leave);
    scratch_test_add("/outfile/keeps-a-file-that-appeared-meanwhile",
                     test_keeps_a_file_that_appeared_meanwhile);
    full_disk_test_add("/outfile/a-full-disk-harms-nothing", test_a_full_disk_harms_nothing);
    scratch_test_add("/outfile/redirected-output-keeps-its-place",
                     test_redirected_output_keeps_its_place);
    scratch_test_add("/outfile/writes-any-bytes-under-any-name",
                     test_writes_any_bytes_under_any_name);
    scratch_test_add("/outfile/the-null-device-takes-anything",
                     test_the_null_device_takes_anything);
    scratch_test_add("/outfile/explains-impossible-targets", test_explains_impossible_targets);
    scratch_test_add("/outfile/two-targets-are-one-as-the-folder-has-it",
                     test_two_targets_are_one_as_the_folder_has_it);
    return g_test_run();
}
