#include "scene/tree/words.h"

#include "scene/panel/heading.h"
#include "util/text.h"

#include <math.h>

enum { HEIGHT_DIGITS = 4, MOST_FIXED_DECIMALS = 8 };

static size_t merges_begun(const TreePicture *picture)
{
    return (size_t)ceil(picture->merges);
}

static bool is_done(const TreePicture *picture)
{
    return picture->merges >= (double)picture->outline->tree->rows - 1;
}

// With the same decimals all through a film, so that the title holds still.
static ShortText height_text(const Outline *outline, double height)
{
    double decimals = HEIGHT_DIGITS - 1 - floor(log10(outline->levels[outline->tree->rows - 1]));
    if (decimals < 0 || decimals > MOST_FIXED_DECIMALS)
        return text_number(height, HEIGHT_DIGITS);
    return text_fixed(height, (int)decimals);
}

static void append_title(const TreePicture *picture, GString *title)
{
    const Tree *tree = picture->outline->tree;
    const Clustering *cut = picture->cut;
    size_t begun = merges_begun(picture);
    if (is_done(picture)) {
        g_string_append_printf(title, "Cut into %s cluster%s", text_count(cut->k).text,
                               text_plural(cut->k));
        if (!isnan(cut->purity))
            g_string_append_printf(title, "    Purity = %s", text_fixed(cut->purity, 5).text);
    } else if (begun == 0) {
        g_string_append_printf(title, "%s clusters of one row", text_count(tree->rows).text);
    } else {
        g_string_append_printf(title, "Merge %s of %s    Height = %s", text_count(begun).text,
                               text_count(tree->rows - 1).text,
                               height_text(picture->outline, tree->merges[begun - 1].height).text);
    }
}

void tree_words_draw_heading(const TreePicture *picture, Rect *area)
{
    g_autoptr(GString) title = g_string_new(NULL);
    append_title(picture, title);
    g_autofree char *method =
        g_strdup_printf("%s linkage", linkage_names[picture->outline->tree->linkage]);
    g_autofree char *subtitle = heading_describe(picture->outline->space, method);
    heading_draw(picture->canvas, area, title->str, subtitle);
}

static void append_cluster(const Outline *outline, size_t node, GString *sentence)
{
    const Tree *tree = outline->tree;
    if (node >= tree->rows) {
        g_string_append_printf(sentence, "cl%zu (%s rows)", node - tree->rows,
                               text_count(tree_node_size(tree, node)).text);
        return;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_append(sentence, outline_table(outline)->row_names ? "" : "row ");
    g_string_append(sentence, outline_row_name(outline, node, name));
}

static void draw_merge_caption(const TreePicture *picture, size_t index, Rect *area)
{
    const Tree *tree = picture->outline->tree;
    const Merge *merge = &tree->merges[index];
    g_autoptr(GString) sentence = g_string_new(NULL);
    append_cluster(picture->outline, merge_first(merge), sentence);
    g_string_append(sentence, " and ");
    append_cluster(picture->outline, merge_second(merge), sentence);

    bool inverted = merge->height <
                    fmax(tree_node_height(tree, merge->left), tree_node_height(tree, merge->right));
    g_string_append_printf(sentence, " %s, and become cl%zu.",
                           inverted ? "are closer still" : "are closest", index);
    caption_draw(picture->canvas, area, inverted ? "Inversion" : "Merge", sentence->str);
}

void tree_words_draw_caption(const TreePicture *picture, Rect *area)
{
    size_t undone = picture->cut->k - 1;
    if (is_done(picture)) {
        g_autofree char *sentence =
            undone == 0
                ? g_strdup("One cluster is left.")
                : g_strdup_printf("One cluster is left. The cut undoes the last %s merge%s.",
                                  text_count(undone).text, text_plural(undone));
        caption_draw(picture->canvas, area, "Done", sentence);
    } else if (merges_begun(picture) == 0) {
        caption_draw(picture->canvas, area, "Start", "Each row is a cluster of its own.");
    } else if (picture->hurried) {
        caption_draw(picture->canvas, area, "Merge",
                     "The closest two clusters join, again and again.");
    } else {
        draw_merge_caption(picture, merges_begun(picture) - 1, area);
    }
}
