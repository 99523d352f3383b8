#include "render/settings.h"

#include "base/maths.h"

#define PC_FIELD_OWNER pc_ambient
static const pc_field ambient_rows[] = {
    PC_ROW(above, RGB, 0, PC_BRIGHT, "", "What a white, matte surface shows of it when it faces up."),
    PC_ROW(below, RGB, 0, PC_BRIGHT, "", "What it shows when it faces down."),
};
const pc_field_table pc_ambient_fields = PC_TABLE("ambient", ambient_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_sky
static const pc_field sky_rows[] = {
    PC_FLAG_ROW(enabled, "On or off."),
    PC_ROW(sun_elevation, ANGLE, -90, 90, "degrees", "Above the horizon."),
    PC_ROW(sun_azimuth, ANGLE, -PC_FAR, PC_FAR, "degrees", "From -Z towards +X."),
    PC_ROW(sun_size, ANGLE, 0, 30, "degrees", "Across its disc; 0 hides it."),
    PC_ROW(haze, NUMBER, 0, 30, "", "Dust and moisture: 0 is pure air, 1 a clear day and 10 a murky one."),
    PC_ROW(ground_color, RGB, 0, 1, "", "Of the land below the horizon."),
    PC_ROW(intensity, NUMBER, 0, PC_BRIGHT, "", "Multiplies the light of the sky and of the sun."),
    PC_FLAG_ROW(is_environment, "Whether it lights the scene in place of the view's environment."),
    PC_FLAG_ROW(sun_is_light, "Whether the sun lights the scene, as a directional light with shadows."),
};
const pc_field_table pc_sky_fields = PC_TABLE("sky", sky_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_fog
static const pc_field fog_rows[] = {
    PC_FLAG_ROW(enabled, "On or off."),
    PC_ROW(visibility, NUMBER, 0.001, PC_FAR, "m", "Where 5% of a surface's light is left, at the height `base`."),
    PC_ROW(base, NUMBER, -PC_FAR, PC_FAR, "m", "A height in the world."),
    PC_ROW(falloff, NUMBER, 0, 100, "1/m", "How fast it thins with height. 0 is even fog."),
    PC_ROW(start, NUMBER, 0, PC_FAR, "m", "The air is clear up to this distance."),
    PC_ROW(color, RGB, 0, PC_BRIGHT, "", "Its light, or with `takes_sky` a tint."),
    PC_FLAG_ROW(takes_sky, "Whether it takes the colour of the sky, or else the environment, behind it."),
};
const pc_field_table pc_fog_fields = PC_TABLE("fog", fog_rows);
#undef PC_FIELD_OWNER

void pc_lighting_defaults(pc_view_desc *view) {
    const float degree = PC_PI / 180;
    view->anisotropy = 1;
    view->sky = (pc_sky){.sun_elevation = 40 * degree,
                         .sun_azimuth = 120 * degree,
                         .sun_size = degree,
                         .haze = 1,
                         .ground_color = {0.16f, 0.15f, 0.11f},
                         .intensity = 1,
                         .is_environment = true,
                         .sun_is_light = true};
    view->fog = (pc_fog){.visibility = 1000, .falloff = 0.02f, .color = {1, 1, 1}, .takes_sky = true};
}
