// Compressed files and archives, through libarchive, and the choice among their members.
#pragma once

#include "table/read/reading.h"

bool archive_recognise(Span bytes);

// A part of an Office document, which is a zip archive whose paths ignore case.
bool archive_has_part(const Reading *reading, const char *path);
GBytes *archive_extract_part(const Reading *reading, const char *path, GError **error);

// False, with the limit in the message, if `packed` bytes of the file may not become so many.
// SIZE_MAX stands for all of the file.
bool archive_check_growth(const Reading *reading, size_t unpacked, size_t packed, GError **error);

// Goes on with the member that --sheet names, or else the first that may be a table.
bool archive_unpack_table(Reading *reading, GError **error);

// False for what macOS and Excel add to a folder, and for any other hidden file.
bool member_is_visible(const char *path);

// The file that --sheet names, or else the first that is likely to be a table. Here and below, the
// list ends with NULL.
bool members_choose(Reading *reading, char **paths, size_t *place, GError **error);

// The place among `names` that --sheet asks for, by name or by number from 1.
bool members_find(char **names, const char *typed, size_t *place, GError **error);

// Says which of several was read.
void members_report_choice(Reading *reading, char **names, size_t place);
