#include "util/outfile.h"

#include "util/system.h"
#include "util/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <string.h>

enum { MOST_LINKS = 40, COPY_BYTES = 1 << 16 };

// The temporary files' names, where a program that is dying can find them without a lock.
typedef struct Unfinished Unfinished;
struct Unfinished {
    _Atomic(char *) name; // NULL once the file has gone
    Unfinished *next;
};

static _Atomic(Unfinished *) all_unfinished;

void outfile_abandon_all(void)
{
    for (const Unfinished *entry = all_unfinished; entry; entry = entry->next) {
        const char *name = entry->name;
        if (name)
            system_abandon(name);
    }
}

bool outfile_fail(const OutFile *file, const char *cause, GError **error)
{
    g_autofree char *path = text_printable(file->path);
    return fail(error, "cannot write %s: %s", path, cause);
}

static bool fail_by_errno(const OutFile *file, GError **error)
{
    if (errno == EEXIST) {
        g_autofree char *path = text_printable(file->path);
        return fail_as(error, ERROR_EXISTS, "%s already exists; use --force to replace it", path);
    }
    const char *cause = errno == ENOENT   ? "its folder does not exist"
                        : errno == EBUSY  ? "another program has it open; close it there"
                        : errno == EILSEQ ? "this system does not allow such a name"
                                          : g_strerror(errno);
    return outfile_fail(file, cause, error);
}

static bool same_file(const FileStatus *a, const FileStatus *b)
{
    return memcmp(a->identity, b->identity, sizeof a->identity) == 0;
}

// Our standard output or error, if it is open on `path`. Opening that again would lose its place.
static FILE *standard_stream(const char *path)
{
    FILE *streams[] = {stdout, stderr};
    FileStatus target, opened;
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
        if (system_path_status(path, &target) && system_stream_status(streams[i], &opened) &&
            same_file(&target, &opened))
            return streams[i];
    return NULL;
}

bool outfile_is_stream(const char *path)
{
    FileStatus target;
    return standard_stream(path) ||
           (system_path_status(path, &target) && target.kind == FILE_STREAM);
}

static bool is_input(const FileStatus *target, const char *const *inputs)
{
    FileStatus input;
    for (; inputs && *inputs; inputs++) {
        bool found = strcmp(*inputs, "-") == 0 ? system_stream_status(stdin, &input)
                                               : system_path_status(*inputs, &input);
        if (found && same_file(target, &input))
            return true;
    }
    return false;
}

static bool check_target(const OutFile *file, OutFileRules rules, GError **error)
{
    FileStatus target;
    if (!*file->path)
        return fail_as(error, ERROR_USAGE, "the output's name is empty");
    if (!system_path_status(file->path, &target))
        return errno == ENOENT || fail_by_errno(file, error);
    if (target.kind == FILE_REGULAR && is_input(&target, rules.inputs))
        return outfile_fail(file, "it is an input file; choose another name", error);
    if (outfile_is_stream(file->path))
        return true;
    if (target.kind == FILE_FOLDER)
        return outfile_fail(file, "it is a folder; name a file", error);
    if (target.kind == FILE_DISK)
        return outfile_fail(file, "it is a disk or a device; name a file", error);
    // A rename would get past the file's own permissions.
    if (!system_may_write(file->path))
        return fail_by_errno(file, error);
    errno = EEXIST;
    return rules.replace || fail_by_errno(file, error);
}

// Unlike realpath, this also follows a link to a file that is not there yet.
static char *follow_links(const char *path)
{
    char *current = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *next = g_file_read_link(current, NULL);
        if (!next || !*next)
            break;
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return current;
}

// Its name is not made from the target's, which may already be as long as a name can be.
static bool create_temporary(OutFile *file, GError **error)
{
    g_autofree char *folder =
        file->resolved ? g_path_get_dirname(file->resolved) : g_strdup(g_get_tmp_dir());
    g_autofree char *name = g_build_filename(folder, ".kreel-XXXXXX", NULL);
    bool is_new = file->resolved && !g_file_test(file->resolved, G_FILE_TEST_EXISTS);
    file->stream = system_create_unique(name, !is_new);
    if (!file->stream)
        return fail_by_errno(file, error);
    file->temporary = g_steal_pointer(&name);
    Unfinished *entry = file->unfinished = g_new0(Unfinished, 1);
    entry->name = file->temporary;
    while (!atomic_compare_exchange_weak(&all_unfinished, &entry->next, entry))
        continue;
    return true;
}

static void forget_temporary(OutFile *file)
{
    file->unfinished->name = NULL;
    g_clear_pointer(&file->temporary, g_free);
}

// Windows refuses while the file is open.
static void remove_temporary(OutFile *file)
{
    if (file->temporary && (g_unlink(file->temporary) == 0 || !file->stream))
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

// Tells by looking for the temporary file under its name in capitals.
static bool folder_ignores_case(const OutFile *file, const char *folder)
{
    g_autofree char *name = g_path_get_basename(file->temporary);
    g_autofree char *capitals = g_ascii_strup(name, -1);
    g_autofree char *path = g_build_filename(folder, capitals, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *outfile_identity(const OutFile *file)
{
    if (!file->resolved)
        return g_strdup(file->path);
    g_autofree char *folder = g_path_get_dirname(file->resolved);
    g_autofree char *name = g_path_get_basename(file->resolved);
    bool folds = g_utf8_validate(name, -1, NULL) && folder_ignores_case(file, folder);
    g_autofree char *folded = folds ? g_utf8_casefold(name, -1) : g_strdup(name);
    FileStatus status = {0};
    system_path_status(folder, &status);
    g_autofree char *place = g_base64_encode((guchar *)status.identity, sizeof status.identity);
    return g_strconcat(place, folded, NULL);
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
    FILE *target = standard ? standard : system_open_stream(file->path);
    bool sent = (target && copy_stream(file->stream, target)) ||
                (system_reader_has_left() ? fail_as(error, ERROR_CANCELLED, "the pipe was closed")
                                          : fail_by_errno(file, error));
    if (target && !standard)
        fclose(target);
    return sent;
}

bool outfile_place_all(OutFile *const *files, size_t count, GError **error)
{
    for (size_t i = 0; count > 1 && i < count; i++)
        if (!check_target(files[i], (OutFileRules){.replace = files[i]->replace}, error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!files[i]->resolved && !send_to_stream(files[i], error))
            return false;
    for (size_t i = 0; i < count; i++) {
        OutFile *file = files[i];
        if (!file->resolved)
            continue;
        if (!system_rename(file->temporary, file->resolved, file->replace))
            return fail_by_errno(file, error);
        forget_temporary(file);
    }
    return true;
}

bool outfile_finish(OutFile *file, GError **error)
{
    if (fflush(file->stream) != 0)
        return fail_by_errno(file, error);
    if (ferror(file->stream))
        return outfile_fail(file, "a write failed; the disk may be full", error);
    if (!file->resolved)
        return true;
    system_inherit_permissions(file->stream, file->temporary, file->resolved);
    return fclose(g_steal_pointer(&file->stream)) == 0 || fail_by_errno(file, error);
}

void outfile_free(OutFile *file)
{
    if (!file)
        return;
    g_clear_pointer(&file->stream, fclose);
    remove_temporary(file);
    g_free(file->resolved);
    g_free(file->path);
    g_free(file);
}
