// The files that a command writes. Each is claimed before the work, and those of one result are
// replaced all together or not at all.
#pragma once

#include "cli/context.h"

// Claiming makes sure that a file can be written and is no other output. It asks at a terminal
// before agreeing to replace one.
bool output_claim_data(CommandContext *context, GError **error);

// The analysis has its features chosen. `extension` serves if -o is a folder. Returns the path,
// interned. With --iteration all that is only how the paths begin, and output_write claims them.
const char *output_claim_picture(CommandContext *context, const Analysis *analysis,
                                 const char *extension, GError **error);

// Writes the claimed files of data, and then the picture to each of the NULL-terminated paths.
bool output_write(CommandContext *context, Study *study, const char *const *pictures,
                  GError **error);

// Writes the claimed table from labels that no analysis has made, as labelled_write_labels does.
bool output_write_labels(CommandContext *context, const Dataset *dataset, const uint32_t *labels,
                         size_t k, GError **error);

// Puts each written picture's path on stdout, or on stderr if stdout is for a program to read.
void output_announce(const CommandContext *context, const char *const *pictures);
