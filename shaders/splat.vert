// Turns a dense cloud's point and sends it to its cell of the grid, where blending adds it to the
// rest. It follows project_batch in render/density_kernel.c.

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
uniform float changed_weight;
uniform uint backdrop;
uniform vec3 grid_place; // the corner, and a cell's size
uniform vec2 grid_size;

flat out vec4 splat; // the colour times the weight, and the weight

vec4 look_up(usamplerBuffer palette, uint index)
{
    return colour_of(texelFetch(palette, index < uint(textureSize(palette)) ? int(index) : 0).r);
}

float weight_of(float farness, float alpha)
{
    float weight = 1.0 - farness * 0.5;
    for (int i = 0; i < DEPTH_SQUARINGS; i++)
        weight *= weight;
    if (before != after)
        weight *= changed_weight;
    return alpha < 0.5 ? weight * BACKDROP_WEIGHT : weight;
}

void main()
{
    vec4 projected = vec4(x, y, z, 1.0) * projection;
    float farness = clamp(projected.z * 0.5 + 0.5, 0.0, 1.0);
    vec4 colour = mix(look_up(before_palette, before), look_up(after_palette, after), blend);
    vec3 paled = mix(colour_of(backdrop).rgb, colour.rgb, colour.a * (1.0 - farness * haze));
    splat = vec4(paled, 1.0) * weight_of(farness, colour.a);

    vec2 place = (projected.xy / projected.w - grid_place.xy) / grid_place.z;
    bool visible = projected.w > 0.0 && colour.a * 255.0 >= 0.5 &&
                   all(greaterThan(place, vec2(0.0))) && all(lessThan(place, grid_size));
    vec2 position = (floor(place) + 0.5) / grid_size * 2.0 - 1.0;
    gl_Position = vec4(visible ? position : vec2(4.0), 0.0, 1.0);
}
