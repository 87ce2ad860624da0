// A film as one web page: assets/page.html, then the stops as JSON, and then the video in base 64.
#include "encode/video.h"
#include "util/embedded.h"

#include <jansson.h>

static const char *said(const DrawList *list, Wording part)
{
    return list->words[part] ? list->words[part] : "";
}

static json_t *describe(const Film *film)
{
    g_autoptr(DrawList) list = draw_list_new();
    json_t *stops = json_array();
    for (size_t i = 0; i < film->stops; i++) {
        size_t frame = i * (film->frames - film->hold) / MAX(film->stops - 1, 1) + film->hold / 2;
        film->compose(film, frame, list);
        json_array_append_new(
            stops, json_pack("{sf ss ss ss}", "time", ((double)frame + 0.5) / film->format.fps,
                             "title", said(list, WORDS_TITLE), "lead", said(list, WORDS_LEAD),
                             "sentence", said(list, WORDS_SENTENCE)));
    }
    return json_pack("{ss sb so}", "name", said(list, WORDS_SUBTITLE), "dark",
                     list->background.green < 128, "stops", stops);
}

// Inside a script, only a < can be taken for markup.
static void write_stops(const Film *film, FILE *stream)
{
    json_t *description = describe(film);
    char *text = json_dumps(description, JSON_COMPACT);
    g_autoptr(GString) safe = g_string_new(text);
    g_string_replace(safe, "<", "\\u003c", 0);
    fprintf(stream, "<script id=\"film\" type=\"application/json\">%s</script>\n", safe->str);
    free(text);
    json_decref(description);
}

bool page_wrap_video(const Film *film, const OutFile *file, GError **error)
{
    g_autofree char *video = NULL;
    size_t size = 0;
    if (!g_file_get_contents(file->temporary, &video, &size, error))
        return false;
    // The page is longer than the video, so it writes over all of it.
    fputs(embedded_file("/assets/page.html", NULL), file->stream);
    write_stops(film, file->stream);
    g_autofree char *text = g_base64_encode((const guchar *)video, size);
    fprintf(file->stream, "<script id=\"video\" type=\"text/plain\">%s</script>\n", text);
    return true;
}
