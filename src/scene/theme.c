#include "scene/theme.h"

#include <glib.h>
#include <math.h>

// The first seven cluster colours start from Okabe and Ito's, which stay apart for colour-blind
// viewers.
static const Theme themes[] = {
    [THEME_LIGHT] =
        {
            .background = RGB(0xFFFFFF),
            .pane = RGB(0xF4F5F7),
            .grid = RGB(0xD3D7DE),
            .faint = RGB(0x9FA6B2),
            .muted = RGB(0x4E5562),
            .ink = RGB(0x16181D),
            .alarm = RGB(0xC22F2F),
            .cold = RGB(0x4C83D0),
            .hot = RGB(0xE2603F),
            .clusters = {RGB(0x0072B2), RGB(0xD55E00), RGB(0x009E73), RGB(0xD583B2), RGB(0xE9A800),
                         RGB(0x56B4E9), RGB(0x41206E), RGB(0x8FBF26), RGB(0xB0124B), RGB(0x8A5A2B),
                         RGB(0x9467F0), RGB(0x0F4F4A)},
            .classes = {RGB(0x363D4D), RGB(0xB8AB90), RGB(0x7D7F85), RGB(0x86555C), RGB(0xA9C2AE),
                        RGB(0x5C6B47), RGB(0xD6B3BC), RGB(0x6E6591), RGB(0xC3CBD8), RGB(0x4A3526)},
            .lightness = 0.62F,
        },
    [THEME_DARK] =
        {
            .background = RGB(0x12151C),
            .pane = RGB(0x1A1E27),
            .grid = RGB(0x353C4B),
            .faint = RGB(0x666E7E),
            .muted = RGB(0xB0B7C4),
            .ink = RGB(0xF0F2F6),
            .alarm = RGB(0xFF8078),
            .cold = RGB(0x2C6FD1),
            .hot = RGB(0xC9452A),
            .clusters = {RGB(0x5CB8FA), RGB(0xF5803B), RGB(0x1FA876), RGB(0xC9509F), RGB(0xF2DF4A),
                         RGB(0x6C63F0), RGB(0xE6E3F0), RGB(0xA5E075), RGB(0xF04545), RGB(0xB58A5E),
                         RGB(0xF7A8D8), RGB(0x4FE8DC)},
            .classes = {RGB(0xA4ABB8), RGB(0x90815C), RGB(0x5E626B), RGB(0xC9989F), RGB(0x9DBBA4),
                        RGB(0x66754F), RGB(0x86555C), RGB(0xADA3D4), RGB(0x565F70), RGB(0xE0CDA9)},
            .lightness = 0.74F,
        },
};

const Theme *theme_get(ThemeKind kind)
{
    return &themes[kind];
}

static uint8_t encode_srgb(double light)
{
    light = CLAMP(light, 0, 1);
    double value = light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * value);
}

// Ottosson's OKLab, in which equal steps look about equally large.
static Colour from_oklab(double lightness, double chroma, double hue)
{
    double a = chroma * cos(hue), b = chroma * sin(hue);
    double l = pow(lightness + 0.39634 * a + 0.21580 * b, 3);
    double m = pow(lightness - 0.10556 * a - 0.06385 * b, 3);
    double s = pow(lightness - 0.08948 * a - 1.29149 * b, 3);
    return (Colour){
        encode_srgb(4.07674 * l - 3.30771 * m + 0.23097 * s),
        encode_srgb(-1.26844 * l + 2.60976 * m - 0.34132 * s),
        encode_srgb(-0.00420 * l - 0.70342 * m + 1.70761 * s),
        255,
    };
}

// Hues a golden angle apart, at four lightnesses in turn, so that no two near in number look alike.
static Colour generate(const Theme *theme, size_t index, double chroma)
{
    static const double golden_angle = 2.39996;
    static const double lifts[] = {0.08, -0.06, 0.01, -0.14};
    double hue = 2.2 + golden_angle * (double)index;
    return from_oklab(theme->lightness + lifts[index % G_N_ELEMENTS(lifts)], chroma, hue);
}

Colour theme_cluster(const Theme *theme, size_t cluster)
{
    if (cluster < CHOSEN_CLUSTER_COLOURS)
        return theme->clusters[cluster];
    return generate(theme, cluster - CHOSEN_CLUSTER_COLOURS, 0.16);
}

Colour theme_class(const Theme *theme, size_t kind)
{
    return kind < CHOSEN_CLASS_COLOURS ? theme->classes[kind] : generate(theme, kind, 0.045);
}

Colour theme_hue(const Theme *theme, double turns)
{
    static const double chroma = 0.15;
    return from_oklab(theme->lightness, chroma, 2 * G_PI * turns);
}
