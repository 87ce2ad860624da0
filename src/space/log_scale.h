// Features on a log scale, and the choice of them.
#pragma once

#include "table/dataset.h"

// A value becomes log(value / smallest), or log(1 + value / smallest) if the feature has zeros.
// Neither depends on the unit.
typedef struct {
    double smallest; // of the feature's values above 0; 0 for a feature that is left as it is
    bool has_zeros;
} LogScale;

static inline bool log_scale_used(LogScale scale)
{
    return scale.smallest > 0;
}

// A value with no logarithm, such as a new zero in a feature that had none, counts as half the
// smallest. Both leave a value alone if the scale is not used.
double log_scale_apply(LogScale scale, double value);
double log_scale_undo(LogScale scale, double logarithm);

// Fills in `scales`, which are zeros. `list` is as for -f, or auto, or none or NULL. What auto
// chooses is told in `notices`. Negative values are not looked for in features that are named.
bool log_scales_choose(LogScale *scales, const Dataset *dataset, const char *list,
                       GPtrArray *notices, GError **error);

bool log_list_is_auto(const char *list);
bool log_list_is_none(const char *list);
