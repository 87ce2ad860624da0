#include "render/svg.h"

#include "encode/budget.h"
#include "encode/container.h"
#include "render/png.h"

static bool write_svg(const Film *film, G_GNUC_UNUSED Codec codec, const OutFile *file,
                      G_GNUC_UNUSED Job *job, GError **error)
{
    if (budget_threads(film->format, PNG_BYTES_PER_PIXEL, 1, error) == 0)
        return false;
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, film->frames - 1, list);
    svg_write(list, file->stream);
    return true;
}

const Container svg_container = {.extension = ".svg", .is_still = true, .write = write_svg};
