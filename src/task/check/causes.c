#include "task/check/causes.h"

const Cause cause_table[] = {
    {.name = "rng-numpy",
     .decision = DECISION_RNG,
     .value = RNG_NUMPY,
     .slip = "The starting rows that NumPy's permutation picks lead to your result.",
     .remedy = "That is no mistake: give kreel --rng numpy to start from the same rows."},
    {.name = "rng-python",
     .decision = DECISION_RNG,
     .value = RNG_PYTHON,
     .slip = "The starting rows that Python's random.shuffle picks lead to your result.",
     .remedy = "That is no mistake: give kreel --rng python to start from the same rows."},
    {.name = "rng-matlab",
     .decision = DECISION_RNG,
     .value = RNG_MATLAB,
     .slip = "The starting rows that MATLAB's randperm picks lead to your result.",
     .remedy = "That is no mistake: leave out --rng to start from the same rows."},
    {.name = "ddof",
     .decision = DECISION_DDOF,
     .value = 0,
     .slip = "Your standard deviation divides by n, and not by n - 1.",
     .remedy = "Write std(ddof=1) in NumPy, or give kreel --ddof 0."},
    {.name = "no-pca",
     .decision = DECISION_COMPONENTS,
     .value = COMPONENTS_NONE,
     .slip = "You cluster all the features, and not their first three principal components.",
     .remedy = "Project the rows before k-means, and not just to draw them, or give kreel --space "
               "full."},
    {.name = "no-scaling",
     .decision = DECISION_DIVISOR,
     .value = DIVISOR_NONE,
     .slip = "You do not standardise the features, so those with large numbers decide everything.",
     .remedy = "Take each feature's mean off it and divide by its standard deviation, or give "
               "kreel --scale none."},
    {.name = "variance",
     .decision = DECISION_DIVISOR,
     .value = DIVISOR_VARIANCE,
     .slip = "You divide each feature by its variance.",
     .remedy = "Divide by the standard deviation, which is the variance's square root."},
    {.name = "smallest-components",
     .decision = DECISION_COMPONENTS,
     .value = COMPONENTS_SMALLEST,
     .slip = "You keep the three components with the smallest eigenvalues.",
     .remedy = "MATLAB's eig and NumPy's eigh list the smallest first: sort the eigenvectors by "
               "falling eigenvalue before you take three."},
    {.name = "label-as-feature",
     .decision = DECISION_LABEL,
     .value = true,
     .slip = "You cluster the class label along with the features.",
     .remedy = "Take its column out before you standardise, and use it only for the purity."},
    {.name = "l1",
     .decision = DECISION_MANHATTAN,
     .value = true,
     .slip = "You assign the rows by the L1 (Manhattan) distance.",
     .remedy = "Assign them by the Euclidean distance. L1 is only for the change in the centres, "
               "which decides when to stop."},
    {.name = "first-row-lost",
     .decision = DECISION_LOST_ROWS,
     .value = 1,
     .slip = "You lose the first row of the data, probably by reading it as a header.",
     .remedy = "Write header=None in pandas, or use readmatrix in MATLAB, and count the rows."},
    {.name = "rows-off-by-one",
     .decision = DECISION_ROW_OFFSET,
     .value = 1,
     .slip = "Starting from the row after each right one leads to your result.",
     .remedy = "Print your starting rows. If row numbers that count from 1 are used where indices "
               "count from 0, subtract 1."},
    {.name = "rows-off-by-one",
     .decision = DECISION_ROW_OFFSET,
     .value = -1,
     .slip = "Starting from the row before each right one leads to your result.",
     .remedy = "Print your starting rows. If indices that count from 0 are used as if they counted "
               "from 1, add 1."},
    {.name = "stopped-early",
     .decision = DECISION_STOPS_EARLY,
     .value = true,
     .slip = "You stop while the centres are still moving.",
     .remedy = "Go on until their summed change is below 2^-23. Look for a limit on the "
               "iterations, and copy the old centres before you change them."},
    {0},
};

Procedure procedure_of_recipe(const Recipe *recipe)
{
    const SpaceOptions *space = &recipe->space;
    return (Procedure){{
        [DECISION_DDOF] = space->ddof,
        [DECISION_DIVISOR] = space->scale == SCALE_Z ? DIVISOR_DEVIATION : DIVISOR_NONE,
        [DECISION_COMPONENTS] = space->kind == SPACE_PCA ? COMPONENTS_LARGEST : COMPONENTS_NONE,
        [DECISION_RNG] = (int)recipe->options.rng,
    }};
}

bool procedures_share_points(const Procedure *a, const Procedure *b)
{
    return memcmp(a->decisions, b->decisions, DECISION_RNG * sizeof *a->decisions) == 0;
}
