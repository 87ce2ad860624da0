#include "encode/encoding.h"

#include "util/outfile.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const extensions[] = {
    [CONTAINER_AVI] = ".avi", [CONTAINER_MP4] = ".mp4", [CONTAINER_GIF] = ".gif",
    [CONTAINER_PNG] = ".png", [CONTAINER_SVG] = ".svg",
};

static bool find_container(Container *container, const char *path, GError **error)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(extensions); i++) {
        *container = (Container)i;
        if (g_ascii_strcasecmp(extension, extensions[i]) == 0)
            return true;
    }
    *container = CONTAINER_AVI;
    g_autofree char *name = text_printable(path);
    return outfile_is_stream(path) ||
           fail_as(error, ERROR_USAGE,
                   "cannot tell the format of %s; end it in .avi, .mp4, .gif, .png or .svg", name);
}

bool encoding_choose(Encoding *encoding, const char *path, Codec codec, GError **error)
{
    Container container;
    if (!find_container(&container, path, error))
        return false;
    if (container == CONTAINER_MP4 && codec == CODEC_MJPEG)
        return fail_as(error, ERROR_USAGE, "an .mp4 file holds h264 or mpeg4; use .avi for mjpeg");
    if (container != CONTAINER_AVI && container != CONTAINER_MP4 && codec != CODEC_DEFAULT)
        return fail_as(error, ERROR_USAGE, "--codec is for .avi and .mp4; leave it out for %s",
                       extensions[container]);
    *encoding = (Encoding){container, codec};
    return true;
}

bool encoding_is_still(Encoding encoding)
{
    return encoding.container == CONTAINER_PNG || encoding.container == CONTAINER_SVG;
}

// A GIF's delays are hundredths of a second, and browsers slow down a delay of one.
static int nearest_gif_rate(int wanted)
{
    int nearest = 1;
    for (int rate = 2; rate <= 50; rate++)
        if (100 % rate == 0 && abs(rate - wanted) < abs(nearest - wanted))
            nearest = rate;
    return nearest;
}

FilmFormat encoding_fit(Encoding encoding, FilmFormat wanted)
{
    if (encoding.container == CONTAINER_GIF) {
        wanted.fps = nearest_gif_rate(wanted.fps);
    } else if (!encoding_is_still(encoding)) {
        // Colour is stored once for each square of four pixels.
        wanted.width += wanted.width % 2;
        wanted.height += wanted.height % 2;
    }
    return wanted;
}
