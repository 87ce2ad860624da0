#include "../saving.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static unsigned permissions(const char *path)
{
    struct stat status;
    g_assert_cmpint(stat(path, &status), ==, 0);
    return status.st_mode & 07777;
}

static void test_never_replaces_an_input(void)
{
    write_text("input", "data");
    g_assert_cmpint(symlink("input", "soft"), ==, 0);
    g_assert_cmpint(link("input", "hard"), ==, 0);
    g_assert_nonnull(freopen("input", "r", stdin));
    const char *names[] = {"input", "./input", "soft", "hard"};
    assert_no_name_replaces_the_input(names, G_N_ELEMENTS(names));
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
    g_assert_cmpint(symlink("loop", "loop"), ==, 0);
    assert_refused("loop", REPLACE, ERROR_FAILED, "symbolic links");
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/outfile/never-replaces-an-input", test_never_replaces_an_input);
    scratch_test_add("/outfile/writes-through-links", test_writes_through_links);
    scratch_test_add("/outfile/permissions-follow-the-umask-or-the-older-file",
                     test_permissions_follow_the_umask_or_the_older_file);
    scratch_test_add("/outfile/respects-write-protection", test_respects_write_protection);
    scratch_test_add("/outfile/takes-the-longest-name", test_takes_the_longest_name);
    scratch_test_add("/outfile/a-pipe-is-sent-the-bytes", test_a_pipe_is_sent_the_bytes);
    return g_test_run();
}
