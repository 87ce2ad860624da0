// What the file dialog needs to know of the file system.
#pragma once

#include "util/error.h"

typedef struct {
    char *name; // for display
    char *path;
    bool is_folder;
    goffset size;
} Entry;

// These two give arrays of Entry, which own the strings.

// Folders and then files, each in a file manager's order. Hidden ones are left out.
GArray *folder_list(const char *path, bool with_files, GError **error);

// Home, Desktop, Documents, Downloads, the root and each drive, as far as they exist.
GArray *folder_places(void);

// The absolute path of the folder for exports, and for the dialog to start in. It is `given`, or
// else the current folder, unless the user did not choose that: then it is their documents.
char *folder_at_start(const char *given);
