#include "util/system.h"

#include <fontconfig/fontconfig.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FcPattern, FcPatternDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FcCharSet, FcCharSetDestroy)

char *system_font_for(gunichar character, int *face_index)
{
    g_autoptr(FcCharSet) characters = FcCharSetCreate();
    FcCharSetAddChar(characters, character);
    // A font of coloured bitmaps cannot be drawn at any size, or in one colour.
    g_autoptr(FcPattern) wanted = FcNameParse((const FcChar8 *)"sans:outline=true:color=false");
    FcPatternAddCharSet(wanted, FC_CHARSET, characters);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);

    FcResult result;
    g_autoptr(FcPattern) font = FcFontMatch(NULL, wanted, &result);
    FcChar8 *path = NULL;
    if (!font || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetInteger(font, FC_INDEX, 0, face_index) != FcResultMatch)
        return NULL;
    return g_strdup((const char *)path);
}
