// Each instance is a Figure of render/figure.h, drawn as its box.

layout(location = 0) in ivec4 box;
layout(location = 1) in ivec2 kind_and_colour;
layout(location = 2) in ivec4 first_words;
layout(location = 3) in ivec4 last_words;

flat out ivec2 paint;
flat out ivec4 head;
flat out ivec4 tail;

void main()
{
    gl_Position = box_corner(box, gl_VertexID);
    paint = kind_and_colour;
    head = first_words;
    tail = last_words;
}
