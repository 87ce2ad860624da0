// Each instance is a Figure of render/figure.h, drawn as its box.

uniform vec2 picture_size;

layout(location = 0) in ivec4 box;
layout(location = 1) in ivec2 kind_and_colour;
layout(location = 2) in ivec4 first_words;
layout(location = 3) in ivec4 last_words;

flat out ivec2 paint;
flat out ivec4 head;
flat out ivec4 tail;

void main()
{
    // A strip of two triangles. The picture counts down from the top, and OpenGL up from the bottom.
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? box.x : box.z,
                       (gl_VertexID & 2) == 0 ? box.y : box.w);
    gl_Position = vec4((corner / picture_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    paint = kind_and_colour;
    head = first_words;
    tail = last_words;
}
