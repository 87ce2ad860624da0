// Reports for programs, on stdout. Apart from `timing`, the same input gives the same bytes.
#pragma once

#include "cli/session.h"
#include "method/sweep/sweep.h"

void json_report_run(const Session *session, const Run *run, const Grouping *grouping);

// `cut` is NULL without -k.
void json_report_tree(const Session *session, const Space *space, const Tree *tree,
                      const Grouping *cut);

void json_report_sweep(const Session *session, const Space *space, const Sweep *sweep);
