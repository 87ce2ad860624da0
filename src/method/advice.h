// Whether the textbook's procedure has fallen clearly short of what `kreel cluster` would find.
#pragma once

#include "method/method.h"

// Ends a k-means report with a pointer to that command, if a few fresh starts in all the features
// do much better. It looks at a sample, and at none where even that would take noticeable time.
void advice_print(const Fit *fit, Job *job);
