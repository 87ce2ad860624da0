// The recipes that a comparison sets side by side.
#pragma once

#include "method/method.h"
#include "util/text.h"

typedef struct {
    ShortText title;
    Recipe recipe;
} Variation;

// The MethodUses that some variation of the recipe heeds.
unsigned variations_use(const Recipe *recipe);

// Whether its method has the thing that is to vary.
bool variations_check(const Recipe *recipe, GError **error);

// Each a Variation, which the array clears. The recipe has a k unless that is what varies.
GArray *variations_of(const Recipe *recipe, const Space *space);
