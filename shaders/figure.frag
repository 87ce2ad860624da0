// The formulas of render/paint_kernel.c. `head` and `tail` hold the words of a Figure's union.

uniform sampler2D atlas;
uniform samplerBuffer edges;

flat in ivec2 paint;
flat in ivec4 head;
flat in ivec4 tail;

layout(location = 0) out vec4 fragment;

float slab_coverage(vec2 at, vec2 low, vec2 high, float corner_radius)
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

float outline_coverage(vec2 at, int first, int count)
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

float figure_coverage(int kind, vec2 at)
{
    vec4 first = intBitsToFloat(head);
    vec4 last = intBitsToFloat(tail);
    if (kind == FIGURE_SLAB)
        return slab_coverage(at, first.xy, first.zw, last.x);
    if (kind == FIGURE_CAPSULE)
        return capsule_coverage(at - first.xy, first.zw, last.x, last.y, last.zw);
    if (kind == FIGURE_CROSS)
        return cross_coverage(vec3(first.zw, last.x), at - first.xy);
    if (kind == FIGURE_OUTLINE)
        return outline_coverage(at, head.x, head.y);
    return texelFetch(atlas, ivec2(at) + head.xy, 0).r;
}

void main()
{
    fragment = premultiplied(uint(paint.y), figure_coverage(paint.x, flipped(gl_FragCoord.xy)));
}
