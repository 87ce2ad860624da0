#include "method/method.h"

#define EACH_METHOD(ROW) ROW(kmeans), ROW(gmm), ROW(dbscan), ROW(tree)

#define ADDRESS(name) &name##_method
const Method *const method_table[] = {EACH_METHOD(ADDRESS), NULL};
const char *const method_names[] = {EACH_METHOD(G_STRINGIFY), "auto", NULL};
