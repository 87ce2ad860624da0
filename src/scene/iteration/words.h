// What a picture of an iteration says.
#pragma once

#include "scene/iteration/iterative.h"

// As in a scene's type: "Iteration 9    Purity = 0.70703"
ShortText iterative_title(const Frame *frame);

// "k = 3", with the method and the start if they are not the usual ones. The caller frees it.
char *iteration_describe(const Scene *scene);

// What is happening, or has just happened, in plain words.
Caption iteration_caption(const IterationPicture *picture);
