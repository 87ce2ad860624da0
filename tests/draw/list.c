#include "draw/item.h"

#include <math.h>
#include <string.h>

static const Colour INK = RGB(0x102030);
static const Colour PAPER = RGB(0xFFFFFF);

static DrawList *list_new(void)
{
    DrawList *list = draw_list_new();
    draw_list_begin(list, 200, 100, PAPER);
    return list;
}

static const TextItem *last_text(const DrawList *list)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    g_assert_cmpint(items[count - 1].kind, ==, ITEM_TEXT);
    return items[count - 1].text;
}

static void text_has_its_box(void)
{
    g_autoptr(DrawList) list = list_new();
    TextStyle style = {.size = 20, INK, ALIGN_RIGHT};
    float width = font_width("k = 3", style);
    draw_textf(list, (Point){100, 50}, style, "k = %d", 3);
    g_assert_cmpstr(last_text(list)->string, ==, "k = 3");
    Rect level = {100 - width, 40, width, 20};
    g_assert_cmpmem(&last_text(list)->box, sizeof(Rect), &level, sizeof(Rect));

    style.upright = true;
    style.align = ALIGN_LEFT;
    draw_text(list, (Point){100, 50}, style, "k = 3");
    Rect upright = {90, 50 - width, 20, width};
    g_assert_cmpmem(&last_text(list)->box, sizeof(Rect), &upright, sizeof(Rect));
}

static void any_bytes_become_printable(void)
{
    g_autoptr(DrawList) list = list_new();
    draw_text(list, (Point){0, 0}, (TextStyle){.size = 12, INK}, "a\nb\xFF");
    g_assert_cmpstr(last_text(list)->string, ==, "a b\uFFFD");
    g_assert_cmpuint(last_text(list)->count, ==, 4);
}

static void what_cannot_be_seen_is_left_out(void)
{
    g_autoptr(DrawList) list = list_new();
    draw_disc(list, (Point){NAN, 0}, 3, INK);
    draw_disc(list, (Point){5, 5}, 3, colour_fade(INK, 0));
    draw_rect(list, (Rect){0, 0, 0, 10}, 0, INK);
    draw_text(list, (Point){5, 5}, (TextStyle){.size = 12, INK}, "");
    draw_clip(list, (Rect){300, 0, 10, 10});
    draw_disc(list, (Point){5, 5}, 3, INK);
    size_t count = 1;
    draw_list_items(list, &count);
    g_assert_cmpuint(count, ==, 0);
}

static void count_release(void *counter)
{
    ++*(int *)counter;
}

static void memory_lasts_until_the_next_picture(void)
{
    enum { BLOCKS = 200, SIZE = 1001 };
    g_autoptr(DrawList) list = list_new();
    int releases = 0;
    draw_list_keep(list, &releases, count_release);
    uint8_t *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
        blocks[i] = memset(draw_list_alloc(list, SIZE), i, SIZE);
    for (int i = 0; i < BLOCKS; i++) {
        g_assert_cmpuint((uintptr_t)blocks[i] % _Alignof(max_align_t), ==, 0);
        g_assert_true(blocks[i][0] == i && blocks[i][SIZE - 1] == i);
    }
    g_assert_cmpint(releases, ==, 0);
    draw_list_begin(list, 1, 1, PAPER);
    g_assert_cmpint(releases, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/list/text-has-its-box", text_has_its_box);
    g_test_add_func("/list/any-bytes-become-printable", any_bytes_become_printable);
    g_test_add_func("/list/what-cannot-be-seen-is-left-out", what_cannot_be_seen_is_left_out);
    g_test_add_func("/list/memory-lasts-until-the-next-picture",
                    memory_lasts_until_the_next_picture);
    return g_test_run();
}
