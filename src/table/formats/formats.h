// The formats that are read. Each has a file here, and a row in formats.c.
#pragma once

#include "table/read/reading.h"

// Unpacks the reading's bytes, and reads them in the format that they are in.
bool formats_read(Reading *reading, GError **error);

// The first steps of that, for a file that is no table: replaces an archive by what it holds, and
// then makes the text UTF-8 or refuses what is no text.
bool formats_unpack(Reading *reading, GError **error);
bool formats_decode(Reading *reading, GError **error);

// Whether the bytes begin with the pattern, in which ? stands for any byte, and ~ for a zero.
bool starts_like(Span bytes, const char *pattern);

bool workbook_recognise(const Reading *reading);
bool workbook_read(Reading *reading, GError **error);

bool npy_recognise(const Reading *reading);
bool npy_read(Reading *reading, GError **error);

// Replaces an array of one column, of numbers or strings, by a line of text for each value.
bool npy_to_lines(Reading *reading, GError **error);

bool picture_recognise(const Reading *reading);
bool picture_read(Reading *reading, GError **error);

bool arff_recognise(const Reading *reading);
bool arff_read(Reading *reading, GError **error);

bool libsvm_recognise(const Reading *reading);
bool libsvm_read(Reading *reading, GError **error);

bool delimited_read(Reading *reading, GError **error);

// The same if `format` is NULL, and otherwise for one whose cells have been written as CSV.
bool delimited_read_as(Reading *reading, const char *format, GError **error);
