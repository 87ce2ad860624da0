// The best clustering, explained in one still picture: a flat map, what sets the clusters apart,
// how well each row fits, and who is in each cluster.
#pragma once

#include "scene/scene.h"
#include "task/solution/explanation.h"

// The first clusters, which are the largest in a choice, are described one by one.
enum { MOST_DESCRIBED_CLUSTERS = 24 };

typedef struct {
    Scene scene;
    const Clustering *clustering; // the study's, as is the explanation
    const Explanation *explanation;
    size_t described; // clusters
} ResultScene;

static inline const Dataset *result_dataset(const ResultScene *result)
{
    return result->scene.plot->space->dataset;
}

// Each part has a file of its own. The heights are in pixels, with room for all that can be shown.

// Names go beside as many rows as have room for them.
void result_draw_map(const Canvas *canvas, const ResultScene *result, const Viewport *viewport);

void result_draw_profile(const Canvas *canvas, const ResultScene *result, Rect area);
float result_profile_height(const Canvas *canvas, const ResultScene *result);

// In its place, where the features are the times of a series or the pixels of an image.
void result_draw_curves(const Canvas *canvas, const ResultScene *result, Rect area);
void result_draw_images(const Canvas *canvas, const ResultScene *result, Rect area);

static inline bool result_has_table(const ResultScene *result)
{
    return result->explanation->description < BY_CURVE;
}

void result_draw_fit(const Canvas *canvas, const ResultScene *result, Rect area);

void result_draw_members(const Canvas *canvas, const ResultScene *result, Rect area);
float result_members_height(const Canvas *canvas, const ResultScene *result); // may be 0

enum { RESULT_HEADER_HEIGHT = 30 };

// A part's title, with a note on the right. Takes their room off `area`.
void result_draw_header(const Canvas *canvas, Rect *area, const char *title, const char *note);

// Faded while another cluster is singled out.
Colour result_colour(const Canvas *canvas, size_t cluster);
