// The formulas of render/paint_kernel.c. `head` and `tail` hold the words of a Figure's union.
// render/gl.c defines the kinds of figure.

uniform vec2 picture_size;
uniform sampler2D atlas;
uniform sampler2D raster;
uniform samplerBuffer edges;

flat in ivec2 paint;
flat in ivec4 head;
flat in ivec4 tail;

layout(location = 0) out vec4 fragment;

// A nib is (reach, opacity).
float nib_coverage(vec2 nib, float gap)
{
    return clamp(nib.x - gap, 0.0, 1.0) * nib.y;
}

// Folded about both axes, an x is one diagonal stroke from the origin. A shape is (radius, nib).
float cross_coverage(vec3 shape, vec2 offset)
{
    vec2 folded = abs(offset);
    float nearest = min((folded.x + folded.y) * 0.5, shape.x);
    return nib_coverage(shape.yz, length(folded - nearest));
}

float rect_coverage(vec2 at, vec2 low, vec2 high, float corner_radius)
{
    vec2 sides = clamp(high - at + 0.5, 0.0, 1.0) - clamp(low - at + 0.5, 0.0, 1.0);
    vec2 outside = max(low - at, at - high) + corner_radius;
    if (corner_radius == 0.0 || outside.y <= 0.0)
        return sides.x * sides.y;
    float rounded = clamp(corner_radius + 0.5 - length(max(outside, 0.0)), 0.0, 1.0);
    return min(sides.x * sides.y, rounded);
}

float capsule_coverage(vec2 offset, vec2 direction, float extent, float ring_radius, vec2 nib)
{
    float along = dot(offset, direction);
    float aside = offset.x * direction.y - offset.y * direction.x;
    float beyond = max(max(-along, along - extent), 0.0);
    return nib_coverage(nib, abs(length(vec2(beyond, aside)) - ring_radius));
}

float polygon_coverage(vec2 at, int first, int count)
{
    float near_side = 1.0;
    float far_side = 1.0;
    for (int i = 0; i < count; i++) {
        vec4 edge = texelFetch(edges, first + i);
        float inside = dot(at, edge.xy) + edge.z;
        if (edge.w != 0.0)
            far_side = min(far_side, inside);
        else
            near_side = min(near_side, inside);
    }
    return clamp(near_side + far_side - 1.0, 0.0, 1.0);
}

float border_coverage(vec2 at, int first, int count, vec2 nib)
{
    float inside = 1e30;
    for (int i = 0; i < count; i++) {
        vec4 edge = texelFetch(edges, first + i);
        inside = min(inside, dot(at, edge.xy) + edge.z);
    }
    return nib_coverage(nib, abs(inside - 0.5));
}

float figure_coverage(int kind, vec2 at)
{
    vec4 first = intBitsToFloat(head);
    vec4 last = intBitsToFloat(tail);
    if (kind == FIGURE_RECT)
        return rect_coverage(at, first.xy, first.zw, last.x);
    if (kind == FIGURE_CAPSULE)
        return capsule_coverage(at - first.xy, first.zw, last.x, last.y, last.zw);
    if (kind == FIGURE_CROSS)
        return cross_coverage(vec3(first.zw, last.x), at - first.xy);
    if (kind == FIGURE_POLYGON)
        return polygon_coverage(at, head.x, head.y);
    if (kind == FIGURE_BORDER)
        return border_coverage(at, head.x, head.y, first.zw);
    return texelFetch(atlas, ivec2(at) + head.xy, 0).r;
}

// From 0xAARRGGBB.
vec4 colour_of(uint pixel)
{
    return vec4((uvec4(pixel) >> uvec4(16u, 8u, 0u, 24u)) & 255u) / 255.0;
}

void main()
{
    vec2 at = vec2(gl_FragCoord.x, picture_size.y - gl_FragCoord.y);
    vec4 colour = colour_of(uint(paint.y));
    if (paint.x == FIGURE_RASTER)
        colour = texelFetch(raster, (ivec2(at) + head.xy) / head.z, 0);
    else
        colour.a *= figure_coverage(paint.x, at);
    fragment = vec4(colour.rgb, 1.0) * colour.a;
}
