#include "method/kmeans/search/search.h"

#include <glib.h>

// More centres have more faults to mend.
static const double BASE_ITERATIONS = 300;
static const double ITERATIONS_PER_CENTRE = 8;
static const double MOST_ITERATIONS = 1200;

// Work is in differences taken by the vector kernel, of which a core does tens a nanosecond.
// A small search goes on while it costs too little to notice, and a huge one is cut short.
static const double SMALL_WORK = 4e9;
static const double HUGE_WORK = 1e12;
static const double FEWEST_ITERATIONS = 100;

static const double RANKING_WORK = 2;     // of comparing a distance with the least so far
static const double ROW_WORK = 150;       // of a row's bookkeeping
static const double FETCH_WORK = 8;       // of bringing a row's value into the kernel
static const double CENTRE_WORK = 2500;   // of a centre's bookkeeping
static const double MEAN_WORK = 300;      // of one coordinate of a mean
static const double SCALAR_SLOWNESS = 30; // of a difference taken outside the kernel

Effort effort_for(Matrix points, size_t k)
{
    double columns = (double)points.columns;
    double lookup = (double)k * (columns + RANKING_WORK);
    double iteration = (double)points.rows * (ROW_WORK + FETCH_WORK * columns + lookup) +
                       (double)k * (CENTRE_WORK + MEAN_WORK * columns);
    double usual = MIN(BASE_ITERATIONS + ITERATIONS_PER_CENTRE * (double)k, MOST_ITERATIONS);
    double allowed = CLAMP(usual, SMALL_WORK / iteration, HUGE_WORK / iteration);
    return (Effort){
        .allowed = MAX(allowed, FEWEST_ITERATIONS),
        .lookup_cost = SCALAR_SLOWNESS * lookup / iteration,
    };
}
