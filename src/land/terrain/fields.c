#include "land/terrain/fields.h"

#define PC_FIELD_OWNER pc_terrain_noise
static const pc_field noise_rows[] = {
    PC_ROW(seed, WHOLE, 0, UINT32_MAX, "", "Chooses the land.", .fixed = true),
    PC_ROW(resolution, WHOLE, 2, PC_MAX_BITMAP_SIDE, "texels", "Along each side.", .fixed = true),
    PC_ROW(hill_size, NUMBER, 10, PC_FAR, "m", "From one large hill to the next.", .fixed = true),
    PC_ROW(octaves, WHOLE, 1, 14, "", "Each is half the size of the one before.", .fixed = true),
    PC_ROW(roughness, NUMBER, 0, 1, "", "The height of each octave, as a share of the one before.", .fixed = true),
    PC_ROW(ridges, NUMBER, 0, 1, "", "0 is rounded, and 1 has sharp crests.", .fixed = true),
    PC_ROW(valley, NUMBER, 0, 1, "", "How deep a winding valley cuts along Z, through the origin.", .fixed = true),
    PC_ROW(valley_width, NUMBER, 1, PC_FAR, "m", "From rim to rim.", .fixed = true),
};
const pc_field_table pc_terrain_noise_fields = PC_TABLE("terrain_noise", noise_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_terrain_colors
static const pc_field color_rows[] = {
    PC_ROW(grass, RGB, 0, 1, "", "Of gentle slopes and hollows."),
    PC_ROW(dry_grass, RGB, 0, 1, "", "It lies in patches among that."),
    PC_ROW(rock, RGB, 0, 1, "", "Of bare ground."),
    PC_ROW(snow, RGB, 0, 1, "", "It lies on all but cliffs."),
    PC_ROW(rock_slope, ANGLE, 0, 90, "degrees", "Steeper ground is bare."),
    PC_ROW(rock_height, NUMBER, -PC_FAR, PC_FAR, "m", "So is higher ground."),
    PC_ROW(snow_height, NUMBER, -PC_FAR, PC_FAR, "m", "Where snow begins."),
    PC_ROW(variation, NUMBER, 0, 2, "", "The strength of mottling and bumps, on a colour picture too."),
};
const pc_field_table pc_terrain_color_fields = PC_TABLE("terrain_colors", color_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_terrain_desc
static const pc_field terrain_rows[] = {PC_TERRAIN_ROWS()};
const pc_field_table pc_terrain_fields = PC_TABLE("terrain", terrain_rows);
#undef PC_FIELD_OWNER
