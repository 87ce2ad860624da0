uniform ivec4 clip_box;

void main()
{
    gl_Position = box_corner(clip_box, gl_VertexID);
}
