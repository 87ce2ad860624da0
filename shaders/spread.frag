// Paints a pixel by the points in the cells around it. It follows shade_run in
// render/density_kernel.c.

uniform sampler2D grid_sums;
uniform sampler2D grid_counts;
uniform vec3 grid_place; // the corner, and a cell's size
uniform float usual_density;
uniform float density_share;
uniform uint backdrop;
uniform uint shade;

layout(location = 0) out vec4 fragment;

const float BLUR_MIDDLE = 1.0 - 2.0 * BLUR_SIDE;

float blur_share(int offset)
{
    return offset == 0 ? BLUR_MIDDLE : BLUR_SIDE;
}

float opacity_of(float count)
{
    float crowd = sqrt(count / (OPAQUE_DENSITY * usual_density));
    crowd = (crowd + sqrt(crowd)) * 0.5;
    float presence = min(count / (BLUR_MIDDLE * BLUR_MIDDLE), 1.0);
    return min(presence * mix(crowd, 1.0, LONE_OPACITY), 1.0);
}

float shade_of(float count)
{
    float crowd = count / (HALF_SHADE_DENSITY * (usual_density + NOISY_DENSITY));
    return DEEPEST_SHADE * crowd * crowd / (crowd * crowd + 1.0);
}

void main()
{
    ivec2 cell = ivec2((flipped(gl_FragCoord.xy) - grid_place.xy) / grid_place.z);
    vec4 sums = vec4(0.0);
    float count = 0.0;
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            float share = blur_share(down) * blur_share(across);
            sums += share * texelFetch(grid_sums, cell + ivec2(across, down), 0);
            count += share * texelFetch(grid_counts, cell + ivec2(across, down), 0).r;
        }
    }
    vec3 mean = sums.rgb / max(sums.a, 1e-30);
    vec3 apart = abs(mean - colour_of(backdrop).rgb) * 255.0;
    float contrast = min(max(apart.r, max(apart.g, apart.b)) / FULL_CONTRAST, 1.0);
    vec3 colour = mix(mean, colour_of(shade).rgb, shade_of(count) * contrast);
    fragment = vec4(colour, 1.0) * (opacity_of(count) * density_share);
}
