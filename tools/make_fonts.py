#!/usr/bin/python3
"""Cut the embedded fonts from Inter. Needs Debian's fonts-inter and python3-fonttools."""

from pathlib import Path

from fontTools import subset, ttLib  # type: ignore

SOURCE = Path("/usr/share/fonts/opentype/inter")
ASSETS = Path(__file__).resolve().parent.parent / "assets"
WEIGHTS = ["Regular", "SemiBold"]

# src/draw/typeface.c sizes its tables for these: fewer than 2,048 characters, all below U+2800.
RANGES = [
    (0x0020, 0x024F),  # Latin, with extensions A and B
    (0x0300, 0x052F),  # accents, Greek and Cyrillic
    (0x1E00, 0x1EFF),  # more Latin, such as Vietnamese
    (0x2000, 0x20BF),  # punctuation, superscripts, subscripts and currencies
    (0x2100, 0x2135),  # letter-like symbols
    (0x2190, 0x22FF),  # arrows and mathematics
    (0x25A0, 0x25C7),  # squares and triangles
    (0x2713, 0x2717),  # tick and cross
]


def make_digits_tabular(font: ttLib.TTFont) -> None:
    """Point each digit at its `tnum` form, since SDL_ttf cannot turn features on."""
    table = font["GSUB"].table
    feature = next(r.Feature for r in table.FeatureList.FeatureRecord if r.FeatureTag == "tnum")
    tabular = table.LookupList.Lookup[feature.LookupListIndex[0]].SubTable[0].mapping
    for characters in font["cmap"].tables:
        for digit in map(ord, "0123456789"):
            glyph = characters.cmap[digit]
            characters.cmap[digit] = tabular.get(glyph, glyph)

    # The semibold 4 is three units narrower than the rest.
    digits = [font.getBestCmap()[ord(digit)] for digit in "0123456789"]
    width = max(font["hmtx"][glyph][0] for glyph in digits)
    for glyph in digits:
        font["hmtx"][glyph] = (width, font["hmtx"][glyph][1])


def make_font(name: str) -> None:
    font = ttLib.TTFont(SOURCE / name, recalcTimestamp=False)
    make_digits_tabular(font)
    options = subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[c for first, last in RANGES for c in range(first, last + 1)])
    subsetter.subset(font)
    font.save(ASSETS / name)


if __name__ == "__main__":
    for weight in WEIGHTS:
        make_font(f"Inter-{weight}.otf")
