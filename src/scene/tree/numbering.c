#include "scene/tree/picture.h"

enum { SAMPLE_ROWS = 4000, MOST_MATCHED = 50 };

static uint32_t sampled_label(const Clustering *cut, size_t rows, size_t index)
{
    return cut->labels[index * rows / MIN(rows, SAMPLE_ROWS)];
}

GArray *numbering_sample(const Frame *frame)
{
    size_t rows = frame->scene->plot->rows;
    g_autoptr(Clustering) cut = analysis_clustering(frame->scene->analysis, rows - frame->k);
    g_autofree uint32_t *numbers = g_new(uint32_t, cut->k);
    numbering_follow(cut, rows, frame->earlier, numbers);
    GArray *sample = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < MIN(rows, SAMPLE_ROWS); i++)
        g_array_append_val(sample, numbers[sampled_label(cut, rows, i)]);
    return sample;
}

void numbering_follow(const Clustering *cut, size_t rows, const GArray *sample, uint32_t *numbers)
{
    size_t k = cut->k;
    for (uint32_t cluster = 0; cluster < k; cluster++)
        numbers[cluster] = cluster;
    if (!sample || k > MOST_MATCHED)
        return;

    g_autofree int *shared = g_new0(int, k *k);
    for (size_t i = 0; i < sample->len; i++)
        if (g_array_index(sample, uint32_t, i) < k)
            shared[sampled_label(cut, rows, i) * k + g_array_index(sample, uint32_t, i)]++;
    for (size_t matched = 0; matched < k; matched++) {
        size_t best = 0;
        for (size_t pair = 1; pair < k * k; pair++)
            best = shared[pair] > shared[best] ? pair : best;
        numbers[best / k] = (uint32_t)(best % k);
        for (size_t i = 0; i < k; i++)
            shared[best / k * k + i] = shared[i * k + best % k] = -1;
    }
}
