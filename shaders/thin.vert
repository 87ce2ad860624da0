// Turns a dense cloud's point and sends it to its cell of the grid, where the depth test keeps the
// highest rank. It follows render/marks_kernel.c.

layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in float z;
layout(location = 3) in uint before;
layout(location = 4) in uint after;

uniform mat4 projection; // its columns give across, down, depth and divisor
uniform usamplerBuffer before_palette;
uniform usamplerBuffer after_palette;
uniform float blend;
uniform float haze;
uniform float grain;
uniform uint backdrop;
uniform int rank_if_changed;
uniform vec3 grid_place; // the corner, and a cell's size
uniform vec2 grid_size;

flat out uvec2 claim; // rank with the place in the cell, and colour

vec4 look_up(usamplerBuffer palette, uint index)
{
    return colour_of(texelFetch(palette, index < uint(textureSize(palette)) ? int(index) : 0).r);
}

int rank_of(uint pixel, float farness, uint hash)
{
    int lot = int(hash >> uint(32 - RANK_LOT_BITS));
    return (int(pixel >> 8u) & RANK_SOLID) | (before != after ? rank_if_changed : 0) |
           (int((1.0 - farness) * float(RANK_NEAREST)) << RANK_NEARNESS_SHIFT) | (lot << 1);
}

void main()
{
    vec4 projected = vec4(x, y, z, 1.0) * projection;
    float farness = clamp(projected.z * 0.5 + 0.5, 0.0, 1.0);
    vec4 colour = mix(look_up(before_palette, before), look_up(after_palette, after), blend);
    uint hash = uint(gl_VertexID) * uint(LOT_FACTOR);
    float paleness = farness * haze + grain * float((hash >> 8u) & 255u) / 256.0;
    uint pixel = pixel_of(vec4(mix(colour.rgb, colour_of(backdrop).rgb, paleness), colour.a));
    int rank = rank_of(pixel, farness, hash);

    vec2 place = (projected.xy / projected.w - grid_place.xy) / grid_place.z;
    bool visible = projected.w > 0.0 && (pixel >> 24u) != 0u &&
                   all(greaterThan(place, vec2(0.0))) && all(lessThan(place, grid_size));
    if (!visible)
        place = vec2(0.0);

    uint steps = uint(CELL_STEPS);
    uvec2 within = uvec2(place * float(CELL_STEPS)) % steps;
    claim = uvec2((uint(rank) * steps + within.y) * steps + within.x, pixel);
    float depth = float(rank) / float(1 << RANK_BITS);
    vec3 position = vec3((floor(place) + 0.5) / grid_size, depth) * 2.0 - 1.0;
    gl_Position = visible ? vec4(position, 1.0) : vec4(4.0, 4.0, 4.0, 1.0);
}
