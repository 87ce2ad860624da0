flat in uvec2 claim;

layout(location = 0) out uvec2 cell;

void main()
{
    cell = claim;
}
