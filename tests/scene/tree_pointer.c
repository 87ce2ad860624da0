// What the pointer does in a tree: cutting, zooming and lighting a branch.
#include "trees.h"

static void offer(Frame *frame, Gesture gesture)
{
    Canvas canvas = measuring();
    g_assert_true(frame_gesture(&canvas, frame, tree_area, gesture).taken);
}

static void test_dragging_the_cut_passes_through_every_k(void)
{
    g_auto(Frame) frame = tree_of_chain(8, LINKAGE_SINGLE);
    size_t k = 8;
    for (int x = 0; x < 1280; x++) {
        offer(&frame, (Gesture){.kind = GESTURE_DRAG, .at = {(float)x, 400}});
        g_assert_true(frame.k == k || frame.k == k - 1);
        k = frame.k;
    }
    g_assert_cmpuint(k, ==, 1);
}

static void test_zooming_and_scrolling_stay_within_the_leaves(void)
{
    g_auto(Frame) frame = tree_of_chain(1000, LINKAGE_WARD);
    Point at = {1000, 300};
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 10});
    g_assert_cmpfloat_with_epsilon(frame.leaves.to - frame.leaves.from, 100, 1e-9);
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 0.1F});
    g_assert_cmpfloat_with_epsilon(frame.leaves.from, 0, 1e-3);
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 10});
    offer(&frame, (Gesture){.kind = GESTURE_DRAG, .from = at, .at = {1000, 1e6F}, .panning = true});
    g_assert_cmpfloat(frame.leaves.from, ==, 0);
    offer(&frame,
          (Gesture){.kind = GESTURE_DRAG, .from = at, .at = {1000, -1e6F}, .panning = true});
    g_assert_cmpfloat_with_epsilon(frame.leaves.to, 1000, 1e-9);
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 1e9F});
    g_assert_cmpfloat(frame.leaves.to - frame.leaves.from, >, 2);
}

static void test_a_branch_lights_its_rows_and_a_row_its_leaf(void)
{
    g_auto(Frame) frame = tree_of_text(two_pairs, LINKAGE_SINGLE);
    const Outline *outline = outline_of(&frame);
    Dendrogram dendrogram = dendrogram_of(&frame);
    frame.hovering = true;
    // On the stem of rows 2 and 3, which are the root of 5 apart.
    frame.pointer =
        (Point){dendrogram_x(&dendrogram, 2.5),
                dendrogram_y(&dendrogram, (outline->middles[2] + outline->middles[3]) / 2)};
    g_autoptr(DrawList) branch = fixture_draw(&frame);
    const CloudColours *colours = &find_item(branch, ITEM_CLOUD)->cloud->after;
    for (size_t row = 0; row < 5; row++)
        g_assert_cmpint(colours->palette[colours->index[row]].alpha == 255, ==,
                        row == 2 || row == 3);
    assert_says(branch, "2.236");

    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    for (size_t hovered = 0; hovered < 5; hovered++) {
        frame.pointer = row_point(&frame, hovered);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        Image image = cpu_render(renderer, list);
        for (size_t row = 0; row < 5; row++) {
            Rect beside = {dendrogram.branches.x - 4,
                           dendrogram_y(&dendrogram, outline->middles[row] + 0.3), 1, 1};
            g_assert_cmpint(count_pixels(image, beside, measuring().theme->background) == 0, ==,
                            row == hovered);
        }
    }
}

static void test_picking_agrees_with_the_cut(void)
{
    g_auto(Frame) frame = tree_of_sample("digits.hiddens", "[0-9]");
    const Outline *outline = outline_of(&frame);
    uint32_t labels[260];
    for (size_t k = 1; k <= 260; k += 7) {
        tree_cut(outline->tree, k, labels);
        for (size_t leaf = 0; leaf < 260; leaf++) {
            LeafRange branch = outline_leaves(outline, outline_branch_at(outline, leaf, k));
            for (size_t other = 0; other < 260; other++)
                g_assert_cmpint(labels[outline->rows[other]] == labels[outline->rows[leaf]], ==,
                                (double)other >= branch.from && (double)other < branch.to);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/tree_pointer/dragging-the-cut-passes-through-every-k",
                     test_dragging_the_cut_passes_through_every_k);
    scratch_test_add("/tree_pointer/zooming-and-scrolling-stay-within-the-leaves",
                     test_zooming_and_scrolling_stay_within_the_leaves);
    scratch_test_add("/tree_pointer/a-branch-lights-its-rows-and-a-row-its-leaf",
                     test_a_branch_lights_its_rows_and_a_row_its_leaf);
    scratch_test_add("/tree_pointer/picking-agrees-with-the-cut", test_picking_agrees_with_the_cut);
    return g_test_run();
}
