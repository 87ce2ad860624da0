// How results are looked at: everything about a picture that is not data or time.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { THEME_LIGHT, THEME_DARK } ThemeKind;

typedef enum { VIEW_BOX, VIEW_FLAT } ViewKind;

typedef struct {
    float azimuth, elevation; // degrees
    float zoom;               // at 1, the whole plot fits
    float pan_x, pan_y;       // in heights of the plot's area
} Camera;

typedef struct {
    ThemeKind theme;
    Camera camera;
    bool camera_given; // else its angles are those that part the clusters best
    ViewKind kind;     // flat shows only the first two of three axes
    bool stretch;      // each axis fills the plot, at a scale of its own
    bool turning;
    bool intro;    // standardising and PCA come before the method's scene
    bool by_class; // colour points by their true class
    bool spokes;   // lines from points to their centres
    bool trails;
    bool loadings;       // PCA loading arrows
    bool heat_map;       // of a tree's rows, beside its leaves
    size_t only_cluster; // the one to single out, from 1; 0 for none

    bool bare;         // no heading, side panel or caption
    const char *title; // borrowed; in place of the scene's own, unless it is NULL
    double text_size;  // as a multiple of the usual; 0 counts as 1
} View;

static inline View view_default(void)
{
    return (View){
        .camera = {.azimuth = 16, .elevation = 10, .zoom = 1},
        .turning = true,
        .trails = true,
        .text_size = 1,
    };
}
