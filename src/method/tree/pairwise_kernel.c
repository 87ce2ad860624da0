#include "method/tree/pairwise.h"

#include "util/vector.h"

enum { VECTORS = PANEL / DOUBLE_LANES };

static void measure(Matrix members, const double *weights, const double *panel, double *totals)
{
    Doubles *total = (Doubles *)totals;
    for (int part = 0; part < VECTORS; part++)
        total[part] = doubles_all(0);

    for (size_t member = 0; member < members.rows; member++) {
        const double *point = matrix_row(members, member);
        Doubles squares[VECTORS] = {0};
        for (size_t i = 0; i < members.columns; i++) {
#pragma GCC unroll 16
            for (int part = 0; part < VECTORS; part++) {
                Doubles offset = point[i] - ((const Doubles *)(panel + i * PANEL))[part];
                squares[part] += offset * offset;
            }
        }
#pragma GCC unroll 16
        for (int part = 0; part < VECTORS; part++) {
            if (weights)
                total[part] += doubles_sqrt(squares[part]) * weights[member];
            else
                total[part] = doubles_max(total[part], squares[part]);
        }
    }
}

const PairwiseKernels SIMD_NAME(pairwise_kernels) = {measure};
