// A plot for one picture: of a sample of the rows, or of rows that are on the move.
#pragma once

#include "draw/list.h"
#include "scene/plot/plot.h"

// A copy of `plot` in the list's memory, with room for the spots of `rows` rows. It has no classes,
// and no outliers yet.
Plot *plot_draft(DrawList *list, const Plot *plot, size_t rows);

// One that lies beyond the box is kept at its edge.
void plot_draft_place(Plot *draft, uint32_t row, Spot spot);
