// The picture of a checked answer.
#include "fixture.h"

// Whether a centre's disc is painted after the last plot's rows. The right answer is 0 0 0 1 1 1.
static bool centres_cover_rows(const char *answer)
{
    write_text("rows.csv", "x,y\n0,0\n1,0\n0,1\n9,9\n8,9\n9,8\n");
    write_text("answer.txt", answer);
    g_autoptr(Scene) scene = fixture_study(fixture_recipe("rows.csv", 2), &check_task,
                                           (TaskOptions){.answer = "answer.txt"});
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items + count - 1; item->kind != ITEM_CLOUD; item--)
        if (item->kind == ITEM_STROKE && point_distance(item->stroke.from, item->stroke.to) == 0)
            return true;
    return false;
}

static void test_centres_lie_over_the_rows_unless_some_differ(void)
{
    g_assert_true(centres_cover_rows("0 0 0 1 1 1\n"));
    g_assert_false(centres_cover_rows("0 0 1 1 1 1\n"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/answer-scene/centres", test_centres_lie_over_the_rows_unless_some_differ);
    return g_test_run();
}
