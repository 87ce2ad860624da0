#include "util/outfile.h"

#include "scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static const OutFileRules KEEP = {.replace = false};
static const OutFileRules REPLACE = {.replace = true};

static OutFile *start(const char *path, OutFileRules rules)
{
    g_autoptr(GError) error = NULL;
    OutFile *file = outfile_open(path, rules, &error);
    g_assert_no_error(error);
    fputs("new", file->stream);
    return file;
}

static void save(const char *path, OutFileRules rules)
{
    g_autoptr(OutFile) file = start(path, rules);
    g_assert_true(outfile_commit(file, NULL));
}

static void assert_refused(const char *path, OutFileRules rules, int code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(outfile_open(path, rules, &error));
    g_assert_error(error, KREEL_ERROR, code);
    g_assert_nonnull(strstr(error->message, words));
}

static unsigned permissions(const char *path)
{
    struct stat status;
    g_assert_cmpint(stat(path, &status), ==, 0);
    return status.st_mode & 07777;
}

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

static void test_never_replaces_an_input(void)
{
    write_text("input", "data");
    g_assert_cmpint(symlink("input", "soft"), ==, 0);
    g_assert_cmpint(link("input", "hard"), ==, 0);
    g_assert_nonnull(freopen("input", "r", stdin));
    const char *names[] = {"input", "./input", "soft", "hard", "-"};
    for (size_t input = 0; input < G_N_ELEMENTS(names); input++) {
        OutFileRules rules = {true, (const char *[]){"missing", names[input], NULL}};
        for (size_t output = 0; output + 1 < G_N_ELEMENTS(names); output++)
            assert_refused(names[output], rules, ERROR_FAILED, "input file");
    }
}

static void test_writes_through_links(void)
{
    g_assert_cmpint(g_mkdir("sub", 0700), ==, 0);
    g_assert_cmpint(symlink("sub/second", "first"), ==, 0);
    g_assert_cmpint(symlink("real", "sub/second"), ==, 0);
    save("first", KEEP);
    assert_text("sub/real", "new");
    write_text("sub/real", "old");
    assert_refused("first", KEEP, ERROR_EXISTS, "first");
    save("first", REPLACE);
    assert_text("sub/real", "new");
    g_assert_true(g_file_test("first", G_FILE_TEST_IS_SYMLINK));
}

static void test_permissions_follow_the_umask_or_the_older_file(void)
{
    umask(027);
    save("out", KEEP);
    g_assert_cmpuint(permissions("out"), ==, 0640);
    g_assert_cmpint(g_chmod("out", 0664), ==, 0);
    save("out", REPLACE);
    g_assert_cmpuint(permissions("out"), ==, 0664);
}

static void test_respects_write_protection(void)
{
    write_text("out", "old");
    g_assert_cmpint(g_chmod("out", 0444), ==, 0);
    g_assert_cmpint(g_chmod(".", 0777), ==, 0);
    g_assert_cmpint(g_mkdir("locked", 0555), ==, 0);
    // Nothing is protected from root, so a child gives that up.
    pid_t child = fork();
    if (child == 0) {
        g_assert_true(getuid() != 0 || setuid(NOBODY) == 0);
        assert_refused("out", REPLACE, ERROR_FAILED, "denied");
        assert_refused("locked/out", REPLACE, ERROR_FAILED, "denied");
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    g_assert_cmpint(status, ==, 0);
}

static void test_takes_the_longest_name(void)
{
    g_autofree char *name = g_strnfill((size_t)pathconf(".", _PC_NAME_MAX) + 1, 'x');
    assert_refused(name, KEEP, ERROR_FAILED, "too long");
    save(name + 1, KEEP);
    assert_text(name + 1, "new");
}

static void test_explains_impossible_targets(void)
{
    g_assert_cmpint(symlink("loop", "loop"), ==, 0);
    assert_refused(".", REPLACE, ERROR_FAILED, "is a folder");
    assert_refused("no\033where/out", KEEP, ERROR_FAILED, "no where/out: its folder does not");
    assert_refused("nowhere/", KEEP, ERROR_FAILED, "does not exist");
    assert_refused("loop", REPLACE, ERROR_FAILED, "symbolic links");
    assert_refused("", KEEP, ERROR_USAGE, "empty");
    g_assert_cmpint(count_entries(), ==, 1);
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

static void test_a_pipe_is_sent_the_bytes(void)
{
    g_assert_cmpint(mkfifo("pipe", 0600), ==, 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    save("pipe", KEEP);
    char text[8] = "";
    g_assert_cmpint(read(reader, text, sizeof text), ==, 3);
    g_assert_cmpstr(text, ==, "new");
    g_assert_true(outfile_is_stream("pipe"));
    close(reader);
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/outfile/appears-only-when-committed", test_appears_only_when_committed);
    scratch_test_add("/outfile/giving-up-leaves-the-older-file",
                     test_giving_up_leaves_the_older_file);
    scratch_test_add("/outfile/replacing-needs-leave", test_replacing_needs_leave);
    scratch_test_add("/outfile/keeps-a-file-that-appeared-meanwhile",
                     test_keeps_a_file_that_appeared_meanwhile);
    scratch_test_add("/outfile/never-replaces-an-input", test_never_replaces_an_input);
    scratch_test_add("/outfile/writes-through-links", test_writes_through_links);
    scratch_test_add("/outfile/permissions-follow-the-umask-or-the-older-file",
                     test_permissions_follow_the_umask_or_the_older_file);
    scratch_test_add("/outfile/respects-write-protection", test_respects_write_protection);
    scratch_test_add("/outfile/takes-the-longest-name", test_takes_the_longest_name);
    scratch_test_add("/outfile/explains-impossible-targets", test_explains_impossible_targets);
    scratch_test_add("/outfile/a-full-disk-harms-nothing", test_a_full_disk_harms_nothing);
    scratch_test_add("/outfile/a-pipe-is-sent-the-bytes", test_a_pipe_is_sent_the_bytes);
    scratch_test_add("/outfile/redirected-output-keeps-its-place",
                     test_redirected_output_keeps_its_place);
    return g_test_run();
}
