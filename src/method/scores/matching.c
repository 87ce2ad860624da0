#include "method/scores/matching.h"

#include "method/kmeans/assign.h"

// The centres that are not matched yet.
typedef struct {
    Matrix old;
    Matrix new;
    size_t *numbers; // of the old ones
} Unmatched;

// Two that are each other's nearest would be matched by taking the closest pairs in turn, and there
// is always such a pair.
static void match_mutual(Unmatched *left, Matrix centres)
{
    size_t count = left->old.rows;
    g_autofree uint32_t *nearest_new = g_new(uint32_t, count);
    g_autofree uint32_t *nearest_old = g_new(uint32_t, count);
    assign_nearest(left->old, left->new, nearest_new);
    assign_nearest(left->new, left->old, nearest_old);

    left->old.rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (nearest_old[nearest_new[i]] == i) {
            matrix_set_row(centres, left->numbers[i], matrix_row(left->new, nearest_new[i]));
        } else {
            left->numbers[left->old.rows] = left->numbers[i];
            matrix_set_row(left->old, left->old.rows++, matrix_row(left->old, i));
        }
    }
    left->new.rows = 0;
    for (size_t i = 0; i < count; i++)
        if (nearest_new[nearest_old[i]] != i)
            matrix_set_row(left->new, left->new.rows++, matrix_row(left->new, i));
}

void centres_replace(Matrix centres, Matrix replacements)
{
    g_auto(Matrix) old = matrix_new(centres.rows, centres.columns);
    g_auto(Matrix) new = matrix_new(centres.rows, centres.columns);
    g_autofree size_t *numbers = g_new(size_t, centres.rows);
    matrix_copy(&old, centres);
    matrix_copy(&new, replacements);
    for (size_t i = 0; i < centres.rows; i++)
        numbers[i] = i;
    Unmatched left = {old, new, numbers};
    while (left.old.rows > 0)
        match_mutual(&left, centres);
}
