// Every Windows has the same font for each script, so there is nothing to search.
#include "util/system.h"

static const char *font_name(gunichar character)
{
    switch (g_unichar_get_script(character)) {
    case G_UNICODE_SCRIPT_HANGUL:
        return "malgun";
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_BOPOMOFO:
        return "msyh";
    case G_UNICODE_SCRIPT_BENGALI:
    case G_UNICODE_SCRIPT_DEVANAGARI:
    case G_UNICODE_SCRIPT_GUJARATI:
    case G_UNICODE_SCRIPT_GURMUKHI:
    case G_UNICODE_SCRIPT_KANNADA:
    case G_UNICODE_SCRIPT_MALAYALAM:
    case G_UNICODE_SCRIPT_ORIYA:
    case G_UNICODE_SCRIPT_SINHALA:
    case G_UNICODE_SCRIPT_TAMIL:
    case G_UNICODE_SCRIPT_TELUGU:
        return "Nirmala";
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_THAI:
        return "LeelawUI";
    case G_UNICODE_SCRIPT_ETHIOPIC:
        return "ebrima";
    case G_UNICODE_SCRIPT_MYANMAR:
        return "mmrtext";
    case G_UNICODE_SCRIPT_COMMON: // symbols, and the wide punctuation of Chinese and Japanese
        return g_unichar_iswide(character) && character >= 0x3000 && character <= 0xFFFF
                   ? "msyh"
                   : "seguisym";
    default:
        return "segoeui";
    }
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
