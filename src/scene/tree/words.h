// What a picture of a tree says. Each takes its room off `area`.
#pragma once

#include "scene/tree/picture.h"

void tree_words_draw_heading(const TreePicture *picture, Rect *area);
void tree_words_draw_caption(const TreePicture *picture, Rect *area);
