#include "util/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static FileStatus translate(const struct stat *status)
{
    return (FileStatus){
        .kind = S_ISREG(status->st_mode)   ? FILE_REGULAR
                : S_ISDIR(status->st_mode) ? FILE_FOLDER
                : S_ISBLK(status->st_mode) ? FILE_DISK
                                           : FILE_STREAM,
        .identity = {status->st_dev, status->st_ino},
    };
}

bool system_path_status(const char *path, FileStatus *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    *status = translate(&found);
    return true;
}

bool system_stream_status(FILE *stream, FileStatus *status)
{
    struct stat found;
    if (fstat(fileno(stream), &found) != 0)
        return false;
    *status = translate(&found);
    return true;
}

FILE *system_open_stream(const char *path)
{
    return fopen(path, "a");
}

bool system_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

FILE *system_create_unique(char *path, bool is_private)
{
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, is_private ? 0600 : 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+");
}

// Only root can give a file away, and some file systems have no permissions.
void system_inherit_permissions(FILE *stream, const char *path G_GNUC_UNUSED, const char *older)
{
    struct stat status;
    if (stat(older, &status) != 0)
        return;
    int descriptor = fileno(stream);
    bool same_group = fchown(descriptor, status.st_uid, status.st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, status.st_gid) == 0;
    fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXO | (same_group ? S_IRWXG : 0)));
}

bool system_rename(const char *from, const char *to, bool replace)
{
    // A link takes the name only if it is free, in one step. FAT has no links, and falls through to
    // looking first.
    if (!replace && link(from, to) == 0) {
        unlink(from);
        return true;
    }
    if (!replace && (errno == EEXIST || access(to, F_OK) == 0)) {
        errno = EEXIST;
        return false;
    }
    return rename(from, to) == 0;
}

void system_abandon(const char *path)
{
    unlink(path);
}
