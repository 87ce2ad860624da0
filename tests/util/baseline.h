// Speed never changes an answer.
#pragma once

// Checks that `digest`, which returns text for g_free, gives the same on three threads with this
// process's instruction set as on one thread with the baseline.
void assert_same_on_the_baseline(char *(*digest)(void));
