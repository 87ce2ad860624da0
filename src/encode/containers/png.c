#include "render/png.h"

#include "encode/budget.h"
#include "encode/container.h"

static bool write_png(const Film *film, G_GNUC_UNUSED Codec codec, const OutFile *file,
                      G_GNUC_UNUSED Job *job, GError **error)
{
    if (budget_threads(film->format, PNG_BYTES_PER_PIXEL, 1, error) == 0)
        return false;
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    film->compose(film, film->frames - 1, list);
    g_autoptr(GBytes) png = png_encode(cpu_render(renderer, list), false, error);
    if (png)
        fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), file->stream);
    return png != NULL;
}

const Container png_container = {.extension = ".png", .is_still = true, .write = write_png};
