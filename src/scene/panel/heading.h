// The words above a picture.
#pragma once

#include "scene/canvas.h"
#include "space/space.h"

enum { HEADING_HEIGHT = 82, CAPTION_HEIGHT = 46 };

// In pixels, as the view has them: a bare one has no caption, and only a title that was given.
float heading_height(const Canvas *canvas);
float caption_height(const Canvas *canvas, float width);

// Draws the title and the line below it, at the top of `room`.
void heading_draw(const Canvas *canvas, Rect room, const char *title, const char *subtitle);

// "diabetes.csv · 768 rows · k = 3 · 8 features reduced to 3 by PCA (61% of variance)", where
// `method` is "k = 3". A picture that is not `plotted` shows nothing by PCA.
const char *heading_describe(const Canvas *canvas, const Space *space, const char *method,
                             bool plotted);

// Draws a sentence on what is happening, after a bold `lead`, in the layout's caption.
// Both begin at fixed places, so that they hold still in a film.
void caption_draw(const Canvas *canvas, Rect room, const char *lead, const char *sentence);

// Wraps the text in the middle of `area`. The style is centred. Its last line is cut if need be.
void paragraph_draw(const Canvas *canvas, Rect area, TextStyle style, const char *words);
