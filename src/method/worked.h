// A worked example: a step's arithmetic on a few rows, as a table to follow with a pencil. The side
// panel and --trace show the same tables. The numbers are those of the points that are clustered.
#pragma once

#include "method/tree/tree.h"
#include "space/space.h"

enum { WORKED_ROWS = 12, WORKED_FEATURES = 2, WORKED_CENTRES = 5 };

typedef enum {
    CELL_NOTE,   // at the left of its column, as the next is
    CELL_NAME,   // of a row, or of a cluster's rows
    CELL_CENTRE, // its number; in the middle of its column, as the rest are
    CELL_NUMBER,
    CELL_HEADING, // a name
    CELL_LEAST,   // the distance that decides
    CELL_CHANGED, // and that takes a row to another cluster
} WorkedCellKind;

typedef struct {
    char *text; // printable
    WorkedCellKind kind;
    size_t cluster; // whose colour it has, if it is a centre or decides
} WorkedCell;

typedef struct {
    const char *title;
    const char *note; // that the numbers are not the file's own, or empty
    size_t columns;
    size_t headings; // rows that stand above the table's body
    size_t group;    // rows of the body that belong together
    GArray *cells;   // of WorkedCell, row after row
    char *total;     // a sum to go below it, or NULL
} WorkedTable;

// Whether the rows are few enough, and can be plotted on paper. `centres` is 0 for a tree.
bool worked_suits(const Space *space, size_t centres);

// Each row's distance to each centre. `earlier` are those of the assignment before, or the same.
// Unless it is `filled`, the distances are left for the reader to work out.
WorkedTable worked_distances(const Space *space, Matrix centres, Matrix earlier, bool filled);

// The sums that take the centres `from` where they were `to` the means of their rows.
WorkedTable worked_means(const Space *space, Matrix from, Matrix to);

// The distances between the clusters that `merge` chooses from.
WorkedTable worked_merge(const Space *space, const Tree *tree, size_t merge);

// Prints it, with a star at each distance that decides, and clears it.
void worked_print(WorkedTable table);
void worked_clear(WorkedTable *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkedTable, worked_clear)
