#include "trees.h"

const Rect tree_area = {0, 0, 1280, 720};

const char two_pairs[] = "x,y\n0,0\n1,1\n4,1.5\n6,0.5\n8,14\n";

Frame tree_of_file(const char *path, const char *class_from, Linkage linkage)
{
    Recipe recipe = fixture_recipe(path, 0);
    recipe.source.options.class_from = class_from;
    recipe.space.scale = SCALE_NONE;
    recipe.space.kind = SPACE_FULL;
    recipe.options.linkage = linkage;
    g_autoptr(Scene) scene = fixture_scene(recipe, &tree_method);
    return fixture_frame(scene);
}

Frame tree_of_sample(const char *name, const char *class_from)
{
    return tree_of_file(g_test_get_filename(G_TEST_DIST, "data", name, NULL), class_from,
                        LINKAGE_CENTROID);
}

Frame tree_of_text(const char *text, Linkage linkage)
{
    write_text("tree.csv", text);
    return tree_of_file("tree.csv", NULL, linkage);
}

Frame tree_of_chain(size_t rows, Linkage linkage)
{
    g_autoptr(GString) text = g_string_new("length,class\n");
    for (size_t row = 0; row < rows; row++)
        g_string_append_printf(text, "%zu.5,%c\n", row * row, "ab"[row % 2]);
    return tree_of_text(text->str, linkage);
}

const Outline *outline_of(const Frame *frame)
{
    return &((const TreeScene *)frame->scene)->outline;
}

Canvas measuring(void)
{
    return (Canvas){.theme = theme_get(THEME_LIGHT), .scale = 1};
}

size_t count_pixels(Image image, Rect part, Colour colour)
{
    size_t count = 0;
    for (int y = (int)part.y; y < (int)(part.y + part.height); y++) {
        for (int x = (int)part.x; x < (int)(part.x + part.width); x++) {
            uint32_t pixel = image.pixels[y * image.width + x];
            count += (pixel >> 16 & 255) == colour.red && (pixel >> 8 & 255) == colour.green &&
                     (pixel & 255) == colour.blue;
        }
    }
    return count;
}

Point row_point(const Frame *frame, size_t row)
{
    Canvas canvas = measuring();
    Viewport viewport = frame_viewport(&canvas, frame, tree_area);
    return viewport_project(&viewport, plot_row_spot(viewport.plot, row));
}

Dendrogram dendrogram_of(const Frame *frame)
{
    Canvas window = measuring();
    Canvas canvas = frame_canvas(&window, frame, tree_area);
    return dendrogram_lay_out(&canvas, outline_of(frame), frame->leaves,
                              tree_scene_dendrogram_area(&canvas, frame->scene, tree_area));
}
