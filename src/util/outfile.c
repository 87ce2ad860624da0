#include "util/outfile.h"

#include "util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, COPY_BYTES = 1 << 16, MOST_OPEN = 16 };

// The temporary files' names, where a program that is dying can find them without a lock.
static _Atomic(char *) unfinished[MOST_OPEN];

static void replace_unfinished(char *older, char *newer)
{
    for (size_t i = 0; i < MOST_OPEN; i++)
        if (atomic_compare_exchange_strong(&unfinished[i], &(char *){older}, newer))
            return;
}

void outfile_abandon_all(void)
{
    for (size_t i = 0; i < MOST_OPEN; i++) {
        const char *name = unfinished[i];
        if (name)
            g_unlink(name);
    }
}

bool outfile_fail(const OutFile *file, const char *cause, GError **error)
{
    g_autofree char *path = text_printable(file->path);
    return fail(error, "cannot write %s: %s", path, cause);
}

static bool fail_by_errno(const OutFile *file, GError **error)
{
    return outfile_fail(file, errno == ENOENT ? "its folder does not exist" : g_strerror(errno),
                        error);
}

static bool fail_as_existing(const OutFile *file, GError **error)
{
    g_autofree char *path = text_printable(file->path);
    return fail_as(error, ERROR_EXISTS, "%s already exists; use --force to replace it", path);
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Our standard output or error, if it is open on `path`. Opening that again would lose its place.
static FILE *standard_stream(const char *path)
{
    FILE *streams[] = {stdout, stderr};
    struct stat target, opened;
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
        if (stat(path, &target) == 0 && fstat(fileno(streams[i]), &opened) == 0 &&
            same_file(&target, &opened))
            return streams[i];
    return NULL;
}

bool outfile_is_stream(const char *path)
{
    struct stat target;
    return standard_stream(path) ||
           (stat(path, &target) == 0 &&
            (S_ISCHR(target.st_mode) || S_ISFIFO(target.st_mode) || S_ISSOCK(target.st_mode)));
}

static bool is_input(const struct stat *target, const char *const *inputs)
{
    struct stat input;
    for (; inputs && *inputs; inputs++) {
        int status =
            strcmp(*inputs, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(*inputs, &input);
        if (status == 0 && same_file(target, &input))
            return true;
    }
    return false;
}

static bool check_target(const OutFile *file, OutFileRules rules, GError **error)
{
    struct stat target;
    if (!*file->path)
        return fail_as(error, ERROR_USAGE, "the output's name is empty");
    if (stat(file->path, &target) != 0)
        return errno == ENOENT || fail_by_errno(file, error);
    if (S_ISREG(target.st_mode) && is_input(&target, rules.inputs))
        return outfile_fail(file, "it is an input file; choose another name", error);
    if (outfile_is_stream(file->path))
        return true;
    if (S_ISDIR(target.st_mode))
        return outfile_fail(file, "it is a folder; name a file", error);
    if (!S_ISREG(target.st_mode))
        return outfile_fail(file, "it is a disk; name a file", error);
    // A rename would get past the file's own permissions.
    if (g_access(file->path, W_OK) != 0)
        return fail_by_errno(file, error);
    return rules.replace || fail_as_existing(file, error);
}

// Unlike realpath, this also follows a link to a file that is not there yet.
static char *follow_links(const char *path)
{
    char *current = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *next = g_file_read_link(current, NULL);
        if (!next)
            break;
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return current;
}

// Its name owes nothing to the target's, which may already be as long as a name can be.
static bool create_temporary(OutFile *file, GError **error)
{
    g_autofree char *folder =
        file->resolved ? g_path_get_dirname(file->resolved) : g_strdup(g_get_tmp_dir());
    g_autofree char *name = g_build_filename(folder, ".kreel-XXXXXX", NULL);
    bool is_new = file->resolved && !g_file_test(file->resolved, G_FILE_TEST_EXISTS);
    int descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, is_new ? 0666 : 0600);
    if (descriptor < 0)
        return fail_by_errno(file, error);
    file->temporary = g_steal_pointer(&name);
    replace_unfinished(NULL, file->temporary);
    file->stream = fdopen(descriptor, "w+b");
    return file->stream || fail_by_errno(file, error);
}

static void forget_temporary(OutFile *file)
{
    replace_unfinished(file->temporary, NULL);
    g_clear_pointer(&file->temporary, g_free);
}

static void remove_temporary(OutFile *file)
{
    if (file->temporary)
        g_unlink(file->temporary);
    forget_temporary(file);
}

OutFile *outfile_open(const char *path, OutFileRules rules, GError **error)
{
    g_autoptr(OutFile) file = g_new(OutFile, 1);
    *file = (OutFile){.path = g_strdup(path), .replace = rules.replace};
    if (!check_target(file, rules, error))
        return NULL;
    if (!outfile_is_stream(path))
        file->resolved = follow_links(path);
    return create_temporary(file, error) ? g_steal_pointer(&file) : NULL;
}

static bool copy_stream(FILE *from, FILE *to)
{
    g_autofree char *buffer = g_malloc(COPY_BYTES);
    rewind(from);
    for (size_t size; (size = fread(buffer, 1, COPY_BYTES, from)) > 0;)
        if (fwrite(buffer, 1, size, to) != size)
            return false;
    return !ferror(from) && fflush(to) == 0;
}

static bool send_to_stream(OutFile *file, GError **error)
{
    // A closed pipe can end the process, so leave nothing to clean up.
    remove_temporary(file);
    FILE *standard = standard_stream(file->path);
    FILE *target = standard ? standard : g_fopen(file->path, "ab");
    bool sent = (target && copy_stream(file->stream, target)) || fail_by_errno(file, error);
    if (target && !standard)
        fclose(target);
    return sent;
}

// As far as we may: only root can give a file away, and some file systems have no permissions.
static void inherit_permissions(const OutFile *file)
{
    struct stat older;
    if (stat(file->resolved, &older) != 0)
        return;
    int descriptor = fileno(file->stream);
    bool same_group = fchown(descriptor, older.st_uid, older.st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, older.st_gid) == 0;
    fchmod(descriptor, older.st_mode & (S_IRWXU | S_IRWXO | (same_group ? S_IRWXG : 0)));
}

static bool put_in_place(OutFile *file, GError **error)
{
    if (!file->replace) {
        // A link takes the name only if it is free, in one step. FAT has no links, and falls
        // through to looking first.
        if (link(file->temporary, file->resolved) == 0) {
            remove_temporary(file);
            return true;
        }
        if (errno == EEXIST || g_file_test(file->resolved, G_FILE_TEST_EXISTS))
            return fail_as_existing(file, error);
    }
    if (g_rename(file->temporary, file->resolved) != 0)
        return fail_by_errno(file, error);
    forget_temporary(file);
    return true;
}

bool outfile_commit(OutFile *file, GError **error)
{
    if (fflush(file->stream) != 0)
        return fail_by_errno(file, error);
    if (ferror(file->stream))
        return outfile_fail(file, "a write failed; the disk may be full", error);
    if (!file->resolved)
        return send_to_stream(file, error);
    inherit_permissions(file);
    if (fclose(g_steal_pointer(&file->stream)) != 0)
        return fail_by_errno(file, error);
    return put_in_place(file, error);
}

void outfile_free(OutFile *file)
{
    if (!file)
        return;
    if (file->stream)
        fclose(file->stream);
    remove_temporary(file);
    g_free(file->resolved);
    g_free(file->path);
    g_free(file);
}
