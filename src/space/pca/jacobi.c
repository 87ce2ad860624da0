// A rotation J in the plane of two axes p and q can be chosen so that J' A J has a zero at (p, q).
// Later rotations disturb that zero, but each one lowers the sum of squares off the diagonal, so
// sweeps over all pairs leave the eigenvalues on the diagonal. The product of the rotations holds
// the eigenvectors.
#include "space/pca/eigen.h"

// Convergence is quadratic, and takes about ten sweeps.
enum { MAX_SWEEPS = 60 };

// The tangent t of the angle solves t^2 + 2 t theta = 1. The smaller root is the stable one.
static double rotation_tangent(double a_pp, double a_qq, double a_pq)
{
    double theta = (a_qq - a_pp) / (2 * a_pq);
    return copysign(1, theta) / (fabs(theta) + sqrt(theta * theta + 1));
}

void rotation_apply(Rotation rotation, Matrix matrix)
{
    double *restrict row_p = matrix_row(matrix, rotation.p);
    double *restrict row_q = matrix_row(matrix, rotation.q);
    for (size_t i = 0; i < matrix.columns; i++) {
        double old_p = row_p[i];
        row_p[i] = rotation.cosine * old_p - rotation.sine * row_q[i];
        row_q[i] = rotation.sine * old_p + rotation.cosine * row_q[i];
    }
}

static Rotation annihilate(Matrix matrix, size_t p, size_t q)
{
    double *row_p = matrix_row(matrix, p);
    double *row_q = matrix_row(matrix, q);
    double a_pp = row_p[p];
    double a_qq = row_q[q];
    double a_pq = row_p[q];
    double tangent = rotation_tangent(a_pp, a_qq, a_pq);
    double cosine = 1 / sqrt(tangent * tangent + 1);
    Rotation rotation = {p, q, cosine, tangent * cosine};

    rotation_apply(rotation, matrix);
    row_p[p] = a_pp - tangent * a_pq;
    row_q[q] = a_qq + tangent * a_pq;
    row_p[q] = 0;
    row_q[p] = 0;

    // By symmetry, the rotated columns are the rotated rows.
    for (size_t i = 0; i < matrix.rows; i++) {
        matrix_row(matrix, i)[p] = row_p[i];
        matrix_row(matrix, i)[q] = row_q[i];
    }
    return rotation;
}

// Judging an entry against its own row and column keeps small eigenvalues accurate too.
static bool is_negligible(Matrix matrix, size_t p, size_t q)
{
    double scale = sqrt(fabs(matrix_row(matrix, p)[p])) * sqrt(fabs(matrix_row(matrix, q)[q]));
    return fabs(matrix_row(matrix, p)[q]) <= DBL_EPSILON * scale;
}

// False if there was nothing left to do. `record` may be NULL.
static bool sweep_pairs(Matrix matrix, Matrix vectors, GArray *record)
{
    bool rotated = false;
    for (size_t p = 0; p < matrix.rows; p++)
        for (size_t q = p + 1; q < matrix.rows; q++)
            if (!is_negligible(matrix, p, q)) {
                Rotation rotation = annihilate(matrix, p, q);
                rotation_apply(rotation, vectors);
                if (record)
                    g_array_append_val(record, rotation);
                rotated = true;
            }
    return rotated;
}

static void swap(double *a, double *b)
{
    double old_a = *a;
    *a = *b;
    *b = old_a;
}

static void sort_largest_first(double *values, Matrix vectors)
{
    for (size_t place = 0; place < vectors.rows; place++) {
        size_t largest = place;
        for (size_t i = place + 1; i < vectors.rows; i++)
            if (values[i] > values[largest])
                largest = i;
        swap(&values[place], &values[largest]);
        for (size_t i = 0; i < vectors.columns; i++)
            swap(&matrix_row(vectors, place)[i], &matrix_row(vectors, largest)[i]);
    }
}

static void solve(Matrix given, double *values, Matrix vectors, GArray *record)
{
    g_auto(Matrix) matrix = matrix_new(given.rows, given.rows);
    for (size_t row = 0; row < matrix.rows; row++) {
        matrix_set_row(matrix, row, matrix_row(given, row));
        for (size_t column = 0; column < vectors.columns; column++)
            matrix_row(vectors, row)[column] = row == column;
    }

    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++)
        if (!sweep_pairs(matrix, vectors, record))
            break;

    for (size_t i = 0; i < matrix.rows; i++)
        values[i] = matrix_row(matrix, i)[i];
    sort_largest_first(values, vectors);
}

void jacobi_solve(Matrix matrix, double *values, Matrix vectors)
{
    solve(matrix, values, vectors, NULL);
}

GArray *jacobi_rotations(Matrix matrix, double *values)
{
    GArray *record = g_array_new(FALSE, FALSE, sizeof(Rotation));
    g_auto(Matrix) vectors = matrix_new(matrix.rows, matrix.rows);
    solve(matrix, values, vectors, record);
    return record;
}
