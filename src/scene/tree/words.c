#include "scene/tree/scene.h"

#include "scene/panel/heading.h"
#include "scene/panel/tooltip.h"
#include "util/text.h"

#include <math.h>

enum { HEIGHT_DIGITS = 4, MOST_FIXED_DECIMALS = 8, LONGEST_NAME = 22 };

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
    double decimals = HEIGHT_DIGITS - 1 - floor(log10(outline->highest));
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
        g_string_append(title, "Cut ");
        if (!isnan(picture->cut_height))
            g_string_append_printf(title, "at height %s ", text_exact(picture->cut_height).text);
        g_string_append_printf(title, "into %s cluster%s", text_count(cut->k).text,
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

void tree_words_draw_heading(const TreePicture *picture, bool with_plot, Rect *area)
{
    g_autoptr(GString) title = g_string_new(NULL);
    append_title(picture, title);
    Linkage linkage = picture->outline->tree->linkage;
    g_autofree char *method = g_strdup_printf("%s linkage", linkage_names[linkage]);
    if (linkage == LINKAGE_WARD || linkage == LINKAGE_GENIE)
        *method = g_ascii_toupper(*method);
    g_autofree char *subtitle = (with_plot ? heading_describe : heading_describe_unplotted)(
        picture->outline->space, method);
    heading_draw(picture->canvas, area, title->str, subtitle);
}

static char *name_cluster(const Outline *outline, size_t node, bool opens)
{
    const Tree *tree = outline->tree;
    if (node >= tree->rows)
        return g_strdup_printf("%s cluster of %s", opens ? "A" : "a",
                               text_count(tree_node_size(tree, node)).text);
    g_autoptr(GString) name = g_string_new(NULL);
    outline_row_name(outline, node, name);
    if (outline_table(outline)->row_names)
        return g_strdup(name->str);
    return g_strconcat(opens ? "Row " : "row ", name->str, NULL);
}

static void append_clusters(const TreePicture *picture, GString *sentence)
{
    const Merge *merge = tree_merge_of(picture->outline->tree, picture->captioned);
    g_autofree char *first = name_cluster(picture->outline, merge_first(merge), true);
    g_autofree char *second = name_cluster(picture->outline, merge_second(merge), false);
    g_auto(GStrv) names = text_shorten((const char *[]){first, second}, 2, LONGEST_NAME);
    const Tree *tree = picture->outline->tree;
    if (merge->left >= tree->rows)
        g_string_append_printf(sentence, "Clusters of %s and %s rows ",
                               text_count(tree_node_size(tree, merge_first(merge))).text,
                               text_count(tree_node_size(tree, merge_second(merge))).text);
    else
        g_string_append_printf(sentence, "%s and %s ", names[0], names[1]);
}

static void append_reason(const TreePicture *picture, GString *sentence)
{
    static const char *const reasons[] = {
        [LINKAGE_CENTROID] = "have the closest means",
        [LINKAGE_MEDIAN] = "have the closest centres",
        [LINKAGE_WARD] = "add least to the sum of squares by sharing one mean",
        [LINKAGE_SINGLE] = "are closest, by their nearest two rows",
        [LINKAGE_COMPLETE] = "are closest, by their farthest two rows",
        [LINKAGE_AVERAGE] = "are closest, by the mean of",
        [LINKAGE_GENIE] = "are closest, by their nearest two rows",
    };
    const Outline *outline = picture->outline;
    const Tree *tree = outline->tree;
    const Merge *merge = tree_merge_of(tree, picture->captioned);
    size_t left = tree_node_size(tree, merge->left);
    size_t pairs = left * (merge->size - left);
    if (outline->by_order && outline->out_of_turn[picture->captioned - tree->rows]) {
        g_string_append(sentence, "join: sizes are uneven, so the smallest go first");
    } else if (pairs == 1 && tree->linkage != LINKAGE_WARD) {
        g_string_append(sentence, "are closest");
    } else {
        g_string_append(sentence, reasons[tree->linkage]);
        if (tree->linkage == LINKAGE_AVERAGE)
            g_string_append_printf(sentence, " %s distances", text_count(pairs).text);
        if (tree->linkage == LINKAGE_AVERAGE && pairs > MOST_DRAWN_PAIRS)
            g_string_append_printf(sentence, " (%d drawn)", MOST_DRAWN_PAIRS);
    }
}

static void draw_merge_caption(const TreePicture *picture, Rect *area)
{
    const Tree *tree = picture->outline->tree;
    const Merge *merge = tree_merge_of(tree, picture->captioned);
    bool inverted =
        !picture->outline->by_order && merge->height < fmax(tree_node_height(tree, merge->left),
                                                            tree_node_height(tree, merge->right));
    g_autoptr(GString) sentence = g_string_new(NULL);
    append_clusters(picture, sentence);
    append_reason(picture, sentence);
    g_string_append(sentence, inverted ? ", closer than in the merge below." : ".");
    caption_draw(picture->canvas, area, inverted ? "Inversion" : "Merge", sentence->str);
}

static void draw_cut_caption(const TreePicture *picture, Rect *area)
{
    size_t k = picture->cut->k;
    g_autofree char *sentence =
        k == 1   ? g_strdup("Every row is in one cluster.")
        : k == 2 ? g_strdup("Undoing the last merge leaves 2 clusters.")
                 : g_strdup_printf("Undoing the last %s merges leaves %s clusters.",
                                   text_count(k - 1).text, text_count(k).text);
    caption_draw(picture->canvas, area, k == 1 ? "Done" : "Cut", sentence);
}

void tree_words_draw_caption(const TreePicture *picture, Rect *area)
{
    if (is_done(picture))
        draw_cut_caption(picture, area);
    else if (merges_begun(picture) == 0)
        caption_draw(picture->canvas, area, "Start", "Each row is a cluster of its own.");
    else if (picture->captioned != NO_NODE)
        draw_merge_caption(picture, area);
    else
        caption_draw(picture->canvas, area, "Merge",
                     picture->outline->by_order
                         ? "The closest two clusters join, or the smallest while sizes are uneven."
                         : "The closest two clusters join, again and again.");
}

void tree_words_draw_card(const TreePicture *picture, const Viewport *viewport, Point beside)
{
    const Tree *tree = picture->outline->tree;
    const Merge *merge = tree_merge_of(tree, picture->lit);
    uint32_t number = picture->numbers[node_cluster(picture, picture->lit)];
    if (!merge) {
        tooltip_of_row(picture->canvas, viewport, beside,
                       (RowCard){.row = picture->lit, .k = picture->cut->k, .cluster = number});
        return;
    }
    g_autofree char *title = g_strdup_printf("%s rows", text_count(merge->size).text);
    tooltip_of_lines(picture->canvas, beside, title, node_colour(picture, picture->lit),
                     (const char *[]){"merge", text_count(picture->lit - tree->rows + 1).text,
                                      "height", text_number(merge->height, HEIGHT_DIGITS).text,
                                      NULL});
}
