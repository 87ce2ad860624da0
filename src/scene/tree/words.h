// What a picture of a tree says. The heading takes its room off `area`.
#pragma once

#include "scene/tree/dendrogram.h"

void tree_words_draw_heading(const TreePicture *picture, bool with_plot, Rect *area);
void tree_words_draw_caption(const TreePicture *picture, const Dendrogram *dendrogram, Rect *area);

// The card of the lit row or branch.
void tree_words_draw_card(const TreePicture *picture, const Viewport *viewport, Point beside);
