// Which of an archive's files, or of a workbook's sheets, is read. The lists end with NULL.
#pragma once

#include "table/reading.h"

// False for what macOS adds to an archive, and for any other hidden file.
bool member_is_visible(const char *path);

// The file that --sheet names, or else the first that is likely to be a table.
bool members_choose(Reading *reading, char **paths, size_t *place, GError **error);

// The place among `names` that --sheet asks for, by name or by number from 1.
bool members_find(char **names, const char *typed, size_t *place, GError **error);

// Says which of several was read.
void members_report_choice(Reading *reading, char **names, size_t place);
