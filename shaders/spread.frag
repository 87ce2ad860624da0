// Paints a pixel with the x's of the grid's cells around it. The foremost few are laid in order.
// Little shows of the rest, so they are averaged.

const int LAYERS = 6;

uniform usampler2D grid;
uniform vec3 grid_place; // the corner, and a cell's size
uniform vec2 grid_size;
uniform vec3 shapes[2]; // by RANK_CHANGED

layout(location = 0) out vec4 fragment;

// The rank, and the paint that one cell's x gives the pixel.
int cell_paint(ivec2 cell, vec2 at, out vec4 paint)
{
    uvec2 claim = texelFetch(grid, cell, 0).xy;
    uint steps = uint(CELL_STEPS);
    int rank = int(claim.x / steps / steps);
    vec2 within = (vec2(uvec2(claim.x, claim.x / steps) % steps) + 0.5) / float(CELL_STEPS);
    vec2 middle = (vec2(cell) + within) * grid_place.z;
    vec3 shape = (rank & RANK_CHANGED) == 0 ? shapes[0] : shapes[1];
    paint = claim.y == 0u ? vec4(0.0) : premultiplied(claim.y, cross_coverage(shape, at - middle));
    return rank;
}

void main()
{
    int ranks[LAYERS];
    vec4 paints[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        ranks[i] = -1;
        paints[i] = vec4(0.0);
    }
    vec4 rest = vec4(0.0);
    float rest_lets_through = 1.0;

    vec2 at = flipped(gl_FragCoord.xy) - grid_place.xy;
    float reach = max(shapes[0].x + shapes[0].y, shapes[1].x + shapes[1].y);
    ivec2 low = ivec2(max((at - reach) / grid_place.z, 0.0));
    ivec2 high = ivec2(min((at + reach) / grid_place.z, grid_size - 1.0));
    for (int row = low.y; row <= high.y; row++) {
        for (int column = low.x; column <= high.x; column++) {
            vec4 paint;
            int rank = cell_paint(ivec2(column, row), at, paint);
            if (paint.a == 0.0)
                continue;
            // An insertion sort, which leaves the hindmost in hand.
            for (int i = 0; i < LAYERS; i++) {
                bool in_front = rank >= ranks[i];
                int held_rank = ranks[i];
                vec4 held_paint = paints[i];
                ranks[i] = in_front ? rank : held_rank;
                paints[i] = in_front ? paint : held_paint;
                rank = in_front ? held_rank : rank;
                paint = in_front ? held_paint : paint;
            }
            rest += paint;
            rest_lets_through *= 1.0 - paint.a;
        }
    }

    vec4 total = rest / max(rest.a, 1e-6) * (1.0 - rest_lets_through);
    for (int i = LAYERS - 1; i >= 0; i--)
        total = paints[i] + total * (1.0 - paints[i].a);
    fragment = total;
}
