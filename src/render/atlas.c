#include "render/figure.h"

#include "render/raster.h"

#include <math.h>
#include <string.h>

enum { PHASES = 4 }; // positions within a pixel, along each axis
enum { MOST_GLYPHS = 8192 };

// "Along" is the direction of reading and "down" is below the baseline, whichever way text runs.
typedef struct {
    const Glyph *glyph;
    float size;
    int along, down; // the pen's phase
    bool upright;
} Pose;

typedef struct {
    uint64_t key; // first, so that a slot is its own key in the table
    int16_t x, y, width, height;
    int16_t left, top; // in the picture, from the pen's pixel
} AtlasSlot;

// How one axis of a glyph's ink falls on pixels.
typedef struct {
    int first, count; // pixels, from the pen's
    float start;      // where the first of them begins, in the glyph's own pixels
    float step;       // of those in each
    int extent;       // of the ink, in those too
} Axis;

void atlas_init(Atlas *atlas)
{
    *atlas = (Atlas){g_malloc0_n(ATLAS_SIDE + 1, ATLAS_SIDE),
                     .slots = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
}

void atlas_destroy(Atlas *atlas)
{
    g_free(atlas->coverage);
    g_hash_table_unref(atlas->slots);
}

void atlas_empty(Atlas *atlas)
{
    g_hash_table_remove_all(atlas->slots);
    *atlas = (Atlas){atlas->coverage, .slots = atlas->slots};
}

static Axis axis_of(int ink_start, int extent, float size, int phase)
{
    float scale = size / GLYPH_EM;
    float begins = (float)ink_start * scale + (float)phase / PHASES;
    float first = floorf(begins);
    int count = (int)(ceilf(begins + (float)extent * scale) - first);
    return (Axis){(int)first, count, (first - begins) / scale, 1 / scale, extent};
}

static Stretch axis_stretch(Axis axis, int pixel)
{
    float from = axis.start + (float)pixel * axis.step;
    return (Stretch){MAX(from, 0), MIN(from + axis.step, (float)axis.extent)};
}

// Each pixel gets the mean of the large glyph over its area, as the outline itself would give it.
static void resample(const Glyph *glyph, Axis along, Axis down, uint8_t *out,
                     ptrdiff_t along_stride, ptrdiff_t down_stride)
{
    float sums[WIDEST_GLYPH];
    g_assert(glyph->width <= WIDEST_GLYPH);
    for (int y = 0; y < down.count; y++) {
        stretch_sum_rows(glyph->coverage, glyph->width, axis_stretch(down, y), sums);
        for (int x = 0; x < along.count; x++) {
            Stretch columns = axis_stretch(along, x);
            float sum = 0;
            for (int column = (int)columns.from; (float)column < columns.to; column++)
                sum += stretch_share(columns, column) * sums[column];
            out[x * along_stride + y * down_stride] =
                (uint8_t)confine(sum / (along.step * down.step) + 0.5F, 0, 255);
        }
    }
}

static bool reserve(Atlas *atlas, AtlasSlot *slot)
{
    PixelBox shelf = atlas->shelf;
    if (shelf.left + slot->width > shelf.right)
        shelf = (PixelBox){0, shelf.bottom, ATLAS_SIDE, shelf.bottom};
    shelf.bottom = MAX(shelf.bottom, shelf.top + slot->height);
    if (shelf.bottom > ATLAS_SIDE || g_hash_table_size(atlas->slots) == MOST_GLYPHS)
        return false;
    slot->x = (int16_t)shelf.left;
    slot->y = (int16_t)shelf.top;
    shelf.left += slot->width;
    atlas->shelf = shelf;
    if (atlas->fresh_top == atlas->fresh_bottom)
        atlas->fresh_top = shelf.top;
    atlas->fresh_bottom = shelf.bottom;
    return true;
}

static bool slot_fill(Atlas *atlas, AtlasSlot *slot, Pose pose)
{
    Axis along = axis_of(pose.glyph->left, pose.glyph->width, pose.size, pose.along);
    Axis down = axis_of(pose.glyph->top, pose.glyph->height, pose.size, pose.down);
    along.count = MIN(along.count, ATLAS_SIDE);
    slot->width = (int16_t)(pose.upright ? down.count : along.count);
    slot->height = (int16_t)(pose.upright ? along.count : down.count);
    slot->left = (int16_t)(pose.upright ? down.first : along.first);
    slot->top = (int16_t)(pose.upright ? -along.first - along.count : down.first);
    if (!reserve(atlas, slot))
        return false;
    ptrdiff_t first_row = pose.upright ? slot->y + slot->height - 1 : slot->y;
    resample(pose.glyph, along, down, atlas->coverage + first_row * ATLAS_SIDE + slot->x,
             pose.upright ? -ATLAS_SIDE : 1, pose.upright ? 1 : ATLAS_SIDE);
    return true;
}

static const AtlasSlot *slot_for(Atlas *atlas, Pose pose)
{
    uint32_t size_bits = 0;
    memcpy(&size_bits, &pose.size, sizeof size_bits);
    uint32_t variant = ((pose.glyph->id * PHASES + pose.along) * PHASES + pose.down) * 2;
    // GLib may hash only the low half, so the size is folded into that too.
    AtlasSlot fresh = {.key = (uint64_t)size_bits << 32 | ((variant | pose.upright) ^ size_bits)};
    AtlasSlot *slot = g_hash_table_lookup(atlas->slots, &fresh);
    if (!slot && slot_fill(atlas, &fresh, pose)) {
        slot = g_memdup2(&fresh, sizeof fresh);
        g_hash_table_add(atlas->slots, slot);
    }
    return slot;
}

// Far enough out to be off any picture, and no farther than an int can count.
static int in_phases(float place)
{
    const float limit = 1 << 27;
    return (int)lrintf(confine(place, -limit, limit) * PHASES);
}

bool atlas_figure(Atlas *atlas, const Item *item, size_t letter, Figure *figure)
{
    const TextItem *text = item->text;
    const Glyph *glyph = text->letters[letter].glyph;
    bool upright = text->style.upright;
    *figure = (Figure){.kind = FIGURE_SPRITE, .colour = pixel_of(item->colour)};
    if (!glyph->coverage || text->style.size < 1.0F / PHASES)
        return true;

    // Rounded apart, so that a moving word moves as one piece.
    int along = in_phases(upright ? -text->origin.y : text->origin.x) +
                in_phases(text->letters[letter].pen);
    int down = in_phases(upright ? text->origin.x : text->origin.y);
    Pose pose = {glyph, text->style.size, along & (PHASES - 1), down & (PHASES - 1), upright};
    const AtlasSlot *slot = slot_for(atlas, pose);
    if (!slot)
        return false;

    int left = slot->left + (upright ? down - pose.down : along - pose.along) / PHASES;
    int top = slot->top + (upright ? pose.along - along : down - pose.down) / PHASES;
    PixelBox clip = item->clip;
    figure->box =
        (PixelBox){MAX(left, clip.left), MAX(top, clip.top), MIN(left + slot->width, clip.right),
                   MIN(top + slot->height, clip.bottom)};
    figure->sprite = (Sprite){slot->x - left, slot->y - top, 1};
    return true;
}
