// Compressed files and archives, through libarchive.
#pragma once

#include "table/reading.h"

bool archive_recognise(Span bytes);

// The paths of the files in a zip archive, in order. NULL for anything else.
char **archive_list_zip(const Reading *reading);

// The contents of the member at `path`; none if there is no such member.
GBytes *archive_extract(const Reading *reading, const char *path, GError **error);

// False, with the limit in the message, if `packed` bytes of the file may not become so many.
// SIZE_MAX stands for all of the file.
bool archive_check_growth(const Reading *reading, size_t unpacked, size_t packed, GError **error);

// Goes on with the member that --sheet names, or else the first that may be a table.
bool archive_unpack_table(Reading *reading, GError **error);
