// The colours of every picture.
#pragma once

#include "draw/shapes.h"
#include "scene/view.h"

enum { CHOSEN_CLUSTER_COLOURS = 12, CHOSEN_CLASS_COLOURS = 10 };

typedef struct {
    Colour background;
    Colour pane;  // walls of the box, bars and cards
    Colour grid;  // hairlines
    Colour faint; // rows in no cluster
    Colour muted; // secondary text
    Colour ink;
    Colour alarm;
    Colour cold, hot; // the ends of a heat map
    Colour clusters[CHOSEN_CLUSTER_COLOURS];
    Colour classes[CHOSEN_CLASS_COLOURS]; // nearly grey, so a class is not taken for a cluster
    float lightness;                      // of generated colours, in OKLab
} Theme;

const Theme *theme_get(ThemeKind kind);

// Any index has a colour: past the chosen ones they are generated.
Colour theme_cluster(const Theme *theme, size_t cluster);
Colour theme_class(const Theme *theme, size_t kind);

// Round a wheel of equally light colours, in `turns` from 0 to 1.
Colour theme_hue(const Theme *theme, double turns);
