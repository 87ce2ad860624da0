flat in vec4 splat;

layout(location = 0) out vec4 sums;
layout(location = 1) out vec4 count;

void main()
{
    sums = splat;
    count = vec4(1.0);
}
