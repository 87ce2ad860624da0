#include "encode/video.h"

#include <math.h>

enum { SAMPLED_FRAMES = 16 };

// A colour earns a place while its squared error, times the square root of its share of the pixels,
// is above this. Each further shade of a smoothed edge makes the file larger.
static const double LEAST_NEED = 3;

// Nearly equal colours.
typedef struct {
    uint32_t colour; // the one that most of its pixels have, if there is such a majority
    uint32_t lead;   // of that colour, in Boyer and Moore's vote
    uint32_t pixels;
} ColourCell;

typedef struct {
    uint32_t colour;
    double weight;
    int error; // to the nearest colour chosen so far
} CandidateColour;

static uint32_t cell_of(uint32_t colour)
{
    return (colour >> 6 & 0x3F000) | (colour >> 4 & 0xFC0) | (colour >> 2 & 0x3F);
}

static uint32_t cell_middle(uint32_t cell)
{
    return (cell & 0x3F000) << 6 | (cell & 0xFC0) << 4 | (cell & 0x3F) << 2 | 0xFF020202;
}

static int colour_error(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int difference = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        sum += difference * difference;
    }
    return sum;
}

static void count_pixels(ColourCell *cells, Image image)
{
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        ColourCell *cell = &cells[cell_of(image.pixels[i])];
        if (cell->lead == 0)
            cell->colour = image.pixels[i];
        cell->lead += cell->colour == image.pixels[i] ? 1 : -1;
        cell->pixels++;
    }
}

// Returns how many pixels were counted.
static double sample_film(ColourCell *cells, const Film *film, const Job *job)
{
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    size_t last = film->frames - film->hold;
    size_t samples = MIN(last + 1, SAMPLED_FRAMES);
    for (size_t i = 0; i < samples && !job_cancelled(job); i++) {
        film->compose(film, last * i / MAX(samples - 1, 1), list);
        count_pixels(cells, cpu_render(renderer, list));
    }
    return (double)samples * film->format.width * film->format.height;
}

static const CandidateColour *worst_served(const CandidateColour *candidates, size_t count)
{
    const CandidateColour *found = NULL;
    double most = LEAST_NEED;
    for (size_t i = 0; i < count; i++) {
        double need = candidates[i].weight * candidates[i].error;
        if (need > most) {
            most = need;
            found = &candidates[i];
        }
    }
    return found;
}

// Choosing among real colours, with no averaging, is what keeps white white.
static void choose_colours(Palette *palette, const ColourCell *cells, double pixels)
{
    g_autofree CandidateColour *candidates = g_new(CandidateColour, PALETTE_CELLS);
    size_t count = 0;
    for (const ColourCell *cell = cells; cell < cells + PALETTE_CELLS; cell++)
        if (cell->pixels > 0)
            candidates[count++] =
                (CandidateColour){cell->colour, sqrt(cell->pixels / pixels), G_MAXINT};
    const CandidateColour *next;
    while (palette->count < PALETTE_SIZE - 1 && (next = worst_served(candidates, count))) {
        palette->colours[palette->count++] = next->colour;
        for (size_t i = 0; i < count; i++)
            candidates[i].error =
                MIN(candidates[i].error, colour_error(candidates[i].colour, next->colour));
    }
    for (int i = palette->count; i < PALETTE_SIZE; i++)
        palette->colours[i] = palette->colours[0];
}

static uint8_t nearest_index(const Palette *palette, uint32_t colour)
{
    int least = G_MAXINT;
    for (int i = 0; i < palette->count; i++)
        least = MIN(least, colour_error(palette->colours[i], colour) * PALETTE_SIZE + i);
    return (uint8_t)(least % PALETTE_SIZE);
}

Palette *palette_new(const Film *film, const Job *job)
{
    g_autofree ColourCell *cells = g_new0(ColourCell, PALETTE_CELLS);
    double pixels = sample_film(cells, film, job);
    Palette *palette = g_new0(Palette, 1);
    choose_colours(palette, cells, pixels);
#pragma omp parallel for
    for (uint32_t i = 0; i < PALETTE_CELLS; i++)
        palette->nearest[i] =
            nearest_index(palette, cells[i].pixels > 0 ? cells[i].colour : cell_middle(i));
    return palette;
}

void palette_apply(const Palette *palette, Image image, uint8_t *indices, int stride)
{
    for (size_t y = 0; y < (size_t)image.height; y++)
        for (size_t x = 0; x < (size_t)image.width; x++)
            indices[y * stride + x] = palette->nearest[cell_of(image.pixels[y * image.width + x])];
}
