#pragma once

#include "method/tree/forest.h"

// Merges the closest two clusters until one is left. For every linkage but single and Genie.
bool agglomerate(Forest *forest, Job *job, GError **error);
