// Reference pictures: draw lists as text, an item a line, in tests/scene/pictures.
#pragma once

#include "draw/list.h"

// Fails the test, naming the first item that differs by more than a fraction of a pixel. With
// KREEL_RENEW set, it writes the reference instead.
void assert_like_reference(const DrawList *list, const char *name);
