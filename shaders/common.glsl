// Put before every shader, after the version and the constants that render/gl_objects.c defines.

uniform vec2 picture_size;

// From 0xAARRGGBB.
vec4 colour_of(uint pixel)
{
    return vec4((uvec4(pixel) >> uvec4(16u, 8u, 0u, 24u)) & 255u) / 255.0;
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
