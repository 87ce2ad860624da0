// What a picture of a tree says.
#include "scene/panel/heading.h"
#include "scene/panel/tooltip.h"
#include "scene/tree/picture.h"

enum { HEIGHT_DIGITS = 4, MOST_FIXED_DECIMALS = 8, LONGEST_NAME = 22 };

static bool is_done(const TreePicture *picture)
{
    return picture->merges >= (double)picture->tree->rows - 1;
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
    const Tree *tree = picture->tree;
    const Clustering *cut = picture->cut;
    size_t begun = (size_t)ceil(picture->merges);
    if (is_done(picture)) {
        g_string_append(title, "Cut ");
        if (!isnan(picture->cut_height))
            g_string_append_printf(title, "at height %s ", text_exact(picture->cut_height).text);
        g_string_append_printf(title, "into %s", text_counted(cut->k, "cluster").text);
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

void tree_draw_heading(const TreePicture *picture, Rect area)
{
    g_autoptr(GString) title = g_string_new(NULL);
    append_title(picture, title);
    Linkage linkage = picture->tree->linkage;
    ShortText method = text_short("%s linkage", linkage_names[linkage]);
    if (linkage == LINKAGE_WARD || linkage == LINKAGE_GENIE)
        *method.text = g_ascii_toupper(*method.text);
    heading_draw(picture->canvas, area, title->str,
                 heading_describe(picture->canvas, picture->outline->space, method.text,
                                  picture->viewport.plot));
}

static char *name_cluster(const Outline *outline, size_t node, bool opens)
{
    if (node >= outline->tree->rows)
        return g_strdup_printf("%s cluster of %s", opens ? "A" : "a",
                               text_count(tree_node_size(outline->tree, node)).text);
    g_autoptr(GString) name = g_string_new(NULL);
    const char *noun = outline_table(outline)->row_names ? "" : opens ? "Row " : "row ";
    return g_strconcat(noun, outline_row_name(outline, node, name), NULL);
}

static char *name_both(const Outline *outline, const Merge *merge)
{
    const Tree *tree = outline->tree;
    if (merge->left >= tree->rows)
        return g_strdup_printf("Clusters of %s and %s rows",
                               text_count(tree_node_size(tree, merge_first(merge))).text,
                               text_count(tree_node_size(tree, merge_second(merge))).text);
    g_autofree char *first = name_cluster(outline, merge_first(merge), true);
    g_autofree char *second = name_cluster(outline, merge_second(merge), false);
    g_auto(GStrv) names = text_shorten((const char *[]){first, second}, 2, LONGEST_NAME);
    return g_strjoinv(" and ", names);
}

// Whether a lower merge comes later.
static bool is_out_of_turn(const Tree *tree, const Merge *merge)
{
    for (const Merge *later = merge + 1; later < tree->merges + tree->rows - 1; later++)
        if (later->height < merge->height)
            return true;
    return false;
}

static char *give_reason(const Tree *tree, const Merge *merge)
{
    static const char *const reasons[] = {
        [LINKAGE_CENTROID] = "have the closest means",
        [LINKAGE_MEDIAN] = "have the closest centres",
        [LINKAGE_WARD] = "add least to the sum of squares by sharing one mean",
        [LINKAGE_SINGLE] = "are closest, by their nearest two rows",
        [LINKAGE_COMPLETE] = "are closest, by their farthest two rows",
        [LINKAGE_GENIE] = "are closest, by their nearest two rows",
    };
    size_t left = tree_node_size(tree, merge->left);
    size_t pairs = left * (merge->size - left);
    if (tree->linkage == LINKAGE_GENIE && is_out_of_turn(tree, merge))
        return g_strdup("join: sizes are uneven, so the smallest go first");
    if (pairs == 1 && tree->linkage != LINKAGE_WARD)
        return g_strdup("are closest");
    if (tree->linkage != LINKAGE_AVERAGE)
        return g_strdup(reasons[tree->linkage]);
    return g_strdup_printf(
        "are closest, by the mean of %s distances%s", text_count(pairs).text,
        pairs > MOST_DRAWN_PAIRS ? text_short(" (%d drawn)", MOST_DRAWN_PAIRS).text : "");
}

static void draw_merge_caption(const TreePicture *picture, Rect area)
{
    const Tree *tree = picture->tree;
    const Merge *merge = tree_merge_of(tree, picture->captioned);
    double below = fmax(tree_node_height(tree, merge->left), tree_node_height(tree, merge->right));
    bool inverted = !picture->outline->by_order && merge->height < below;
    g_autofree char *both = name_both(picture->outline, merge);
    g_autofree char *reason = give_reason(tree, merge);
    g_autofree char *sentence =
        g_strconcat(both, " ", reason, inverted ? ", closer than in the merge below." : ".", NULL);
    caption_draw(picture->canvas, area, inverted ? "Inversion" : "Merge", sentence);
}

void tree_draw_caption(const TreePicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    size_t k = picture->cut->k;
    if (is_done(picture) && k == 1) {
        caption_draw(canvas, area, "Done", "Every row is in one cluster.");
    } else if (is_done(picture)) {
        ShortText merges =
            k == 2 ? (ShortText){"merge"} : text_short("%s merges", text_count(k - 1).text);
        g_autofree char *sentence = g_strdup_printf("Undoing the last %s leaves %s clusters.",
                                                    merges.text, text_count(k).text);
        caption_draw(canvas, area, "Cut", sentence);
    } else if (picture->merges == 0) {
        caption_draw(canvas, area, "Start", "Each row is a cluster of its own.");
    } else if (picture->captioned != NO_NODE) {
        draw_merge_caption(picture, area);
    } else {
        caption_draw(canvas, area, "Merge",
                     picture->outline->by_order
                         ? "The closest two clusters join, or the smallest while sizes are uneven."
                         : "The closest two clusters join, again and again.");
    }
}

void tree_draw_card(const TreePicture *picture, Point beside)
{
    const Merge *merge = tree_merge_of(picture->tree, picture->lit);
    if (!merge) {
        Tooltip tooltip = tooltip_of_row(picture->canvas, picture->viewport.plot, picture->lit,
                                         picture->cut, picture->numbers);
        tooltip_draw_row(&tooltip, &picture->viewport, picture->lit, beside);
        return;
    }
    ShortText title = text_short("%s rows", text_count(merge->size).text);
    Tooltip tooltip = {picture->canvas, title.text, .colour = node_colour(picture, picture->lit)};
    tooltip_add(&tooltip, "merge", text_count(merge - picture->tree->merges + 1).text);
    tooltip_add(&tooltip, "height", text_number(merge->height, HEIGHT_DIGITS).text);
    tooltip_draw(&tooltip, beside);
}
