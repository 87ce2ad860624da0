// What a picture of a tree says. Each takes its room off `area`.
#pragma once

#include "scene/tree_shot.h"

void tree_words_draw_heading(const TreeShot *shot, Rect *area);
void tree_words_draw_caption(const TreeShot *shot, Rect *area);
