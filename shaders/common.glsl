// Put before every shader, after the version and the constants that render/gl_objects.c defines.

uniform vec2 picture_size;

// From 0xAARRGGBB, and back.
vec4 colour_of(uint pixel)
{
    return vec4((uvec4(pixel) >> uvec4(16u, 8u, 0u, 24u)) & 255u) / 255.0;
}

uint pixel_of(vec4 colour)
{
    uvec4 bytes = uvec4(colour * 255.0 + 0.5) << uvec4(16u, 8u, 0u, 24u);
    return bytes.r | bytes.g | bytes.b | bytes.a;
}

vec4 premultiplied(uint pixel, float coverage)
{
    vec4 colour = colour_of(pixel);
    return vec4(colour.rgb, 1.0) * (colour.a * coverage);
}

// The picture counts down from the top, and OpenGL up from the bottom.
vec2 flipped(vec2 place)
{
    return vec2(place.x, picture_size.y - place.y);
}

// One corner of a box (left, top, right, bottom), for a strip of two triangles.
vec4 box_corner(ivec4 box, int corner)
{
    vec2 place = vec2((corner & 1) == 0 ? box.x : box.z, (corner & 2) == 0 ? box.y : box.w);
    return vec4(flipped(place) / picture_size * 2.0 - 1.0, 0.0, 1.0);
}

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
