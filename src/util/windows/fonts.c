// Every Windows has the same font for each script, so there is nothing to search.
#include "util/system.h"

#include <string.h>

// With the scripts that each serves, by their codes in ISO 15924.
static const char *const fonts[][2] = {
    {"malgun", "Hang"},
    {"msyh", "Hani Hira Kana Bopo"},
    {"Nirmala", "Beng Deva Gujr Guru Knda Mlym Orya Sinh Taml Telu"},
    {"LeelawUI", "Khmr Laoo Thai"},
    {"ebrima", "Ethi"},
    {"mmrtext", "Mymr"},
    {"seguisym", "Zyyy"}, // what scripts have in common, such as symbols
};

static const char *font_name(gunichar character)
{
    GUnicodeScript script = g_unichar_get_script(character);
    bool is_wide = g_unichar_iswide(character) && character >= 0x3000 && character <= 0xFFFF;
    if (script == G_UNICODE_SCRIPT_COMMON && is_wide) // the punctuation of Chinese and Japanese
        script = G_UNICODE_SCRIPT_HAN;
    guint32 code[] = {GUINT32_TO_BE(g_unicode_script_to_iso15924(script)), 0};
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++)
        if (strstr(fonts[i][1], (const char *)code))
            return fonts[i][0];
    return "segoeui";
}

char *system_font_for(gunichar character, int *face_index)
{
    const char *windows = g_getenv("SystemRoot");
    const char *extensions[] = {"ttf", "ttc"};
    *face_index = 0;
    for (size_t i = 0; windows && i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path =
            g_strdup_printf("%s\\Fonts\\%s.%s", windows, font_name(character), extensions[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}
