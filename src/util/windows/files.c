#include "util/system.h"
#include "util/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
enum { LONGEST_PATH = 32768, MOST_DESCRIPTORS = 2048 };

static WCHAR *widen(const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NOT_READY:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_INVALID_NAME:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DISK_FULL:
        return ENOSPC;
    default:
        return EIO;
    }
}

static bool check(bool succeeded)
{
    if (!succeeded)
        errno = errno_for(GetLastError());
    return succeeded;
}

static bool open_existing(HANDLE *handle, const char *path, DWORD access)
{
    g_autofree WCHAR *wide = widen(path);
    *handle = CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                          NULL); // which lets a folder be opened
    return check(*handle != INVALID_HANDLE_VALUE);
}

static bool handle_status(HANDLE handle, FileStatus *status)
{
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *status = (FileStatus){.kind = FILE_STREAM, .identity = {0, 0, (uintptr_t)handle}};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION file;
    if (!check(GetFileInformationByHandle(handle, &file)))
        return false;
    *status = (FileStatus){
        .kind = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .identity = {file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow},
    };
    return true;
}

bool system_stream_status(FILE *stream, FileStatus *status)
{
    HANDLE handle = stream_handle(stream);
    return handle != INVALID_HANDLE_VALUE && handle_status(handle, status);
}

static const char *native_name(const char *path)
{
    return g_str_equal(path, "/dev/null") ? "NUL" : path;
}

// A device is known by its name, since to open a pipe is to connect to it. NUL and CON are devices
// in any folder.
static bool device_status(const char *path, FileStatus *status)
{
    g_autofree WCHAR *wide = widen(native_name(path));
    WCHAR full[MAX_PATH] = L"";
    GetFullPathNameW(wide, MAX_PATH, full, NULL);
    if (wcsncmp(full, L"\\\\.\\", 4) != 0)
        return false;
    const WCHAR *name = full + 4;
    bool is_stream = _wcsicmp(name, L"NUL") == 0 || _wcsicmp(name, L"CON") == 0 ||
                     _wcsnicmp(name, L"pipe\\", 5) == 0;
    *status = (FileStatus){.kind = is_stream ? FILE_STREAM : FILE_DISK};
    return true;
}

bool system_path_status(const char *path, FileStatus *status)
{
    if (g_str_equal(path, "/dev/stdout") || g_str_equal(path, "/dev/stderr"))
        return system_stream_status(g_str_has_suffix(path, "out") ? stdout : stderr, status);
    if (device_status(path, status))
        return true;
    // NTFS would take run:1.avi for a hidden part of a file named run.
    g_autofree char *name = g_path_get_basename(path);
    if (strpbrk(name, "<>:\"|?*")) {
        errno = EILSEQ;
        return false;
    }
    HANDLE handle;
    if (!open_existing(&handle, path, 0))
        return false;
    bool known = handle_status(handle, status);
    CloseHandle(handle);
    return known;
}

FILE *system_open_stream(const char *path)
{
    g_autofree WCHAR *wide = widen(native_name(path));
    int descriptor = _wopen(wide, _O_WRONLY | _O_BINARY);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

bool system_may_write(const char *path)
{
    HANDLE handle;
    return g_access(path, W_OK) == 0 && open_existing(&handle, path, GENERIC_WRITE | DELETE) &&
           CloseHandle(handle);
}

// A new file takes its folder's permissions, and the temporary folder is the user's own.
FILE *system_create_unique(char *path, bool is_private G_GNUC_UNUSED)
{
    int descriptor = g_mkstemp_full(path, _O_RDWR | _O_BINARY | _O_NOINHERIT, 0666);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
}

void system_inherit_permissions(FILE *stream G_GNUC_UNUSED, const char *path, const char *older)
{
    g_autofree WCHAR *from = widen(older);
    g_autofree WCHAR *to = widen(path);
    DWORD size = 0;
    GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    g_autofree void *permissions = g_malloc(size);
    if (size > 0 && GetFileSecurityW(from, DACL_SECURITY_INFORMATION, permissions, size, &size))
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, permissions);
}

// A virus scanner opens each new file for a moment, and it cannot be renamed meanwhile.
bool system_rename(const char *from, const char *to, bool replace)
{
    enum { TRIES = 20, PAUSE_MILLISECONDS = 50 };
    g_autofree WCHAR *wide_from = widen(from);
    g_autofree WCHAR *wide_to = widen(to);
    for (int tries = 1;; tries++) {
        if (check(MoveFileExW(wide_from, wide_to, replace ? MOVEFILE_REPLACE_EXISTING : 0)))
            return true;
        if (tries == TRIES || (errno != EBUSY && errno != EACCES))
            return false;
        Sleep(PAUSE_MILLISECONDS);
    }
}

// A file cannot be removed while it is open, and FFmpeg opens it too.
void system_abandon(const char *path)
{
    for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++)
        if (descriptor != _fileno(stdout) && descriptor != _fileno(stderr))
            _close(descriptor);
    WCHAR wide[LONGEST_PATH];
    if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH))
        DeleteFileW(wide);
}
