// Numbering new centres after old ones, so that clusters keep their colours.
#pragma once

#include "util/matrix.h"

// Replaces each of the old `centres` with one of as many `replacements`. The closest pair is
// matched first, then the closest of the rest, so only centres that have no counterpart jump far.
void centres_replace(Matrix centres, Matrix replacements);
