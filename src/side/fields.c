#include "side/fields.h"

#include "frame/post.h"
#include "frame/text.h"
#include "side/roles.h"
#include "weather/fields.h"

#include <petrichor/element.h>
#include <petrichor/side_view.h>

#define PC_FIELD_OWNER pc_side_camera
static const pc_field camera_rows[] = {
    PC_ROW(center, VEC2, -PC_FAR, PC_FAR, "m", "The point of the picture plane in the middle of the view."),
    PC_ROW(height, NUMBER, 0.001, PC_FAR, "m", "Of the view; less zooms in."),
    PC_ROW(aspect, NUMBER, 1.0 / 16384, 16384, "", "Width over height.", .internal = true),
};
static const pc_field_table camera = PC_TABLE("side_camera", camera_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_ground
static const pc_field ground_rows[] = {
    PC_FLAG_ROW(present, "Without a ground, depth orders and lights things but does not move them."),
    PC_ROW(extent, NUMBER, 0.01, 1000, "m", "From the street line to the near edge."),
    PC_ROW(eye_height, NUMBER, 0.01, 1000, "m", "Of the eye above the ground."),
    PC_ROW(nearest, NUMBER, 0.01, 1000, "m", "From the eye's foot to the near edge."),
    PC_ROW(color, RGB, 0, PC_BRIGHT, "", "Of the strip, where no flat element covers it."),
};
static const pc_field_table ground = PC_TABLE("ground", ground_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_night
static const pc_field night_rows[] = {
    PC_ROW(ambient, RGB, 0, PC_BRIGHT, "", "The light that is left in full darkness."),
    PC_ROW(darkness, NUMBER, 0, 1, "", "From white daylight to the ambient colour alone."),
    PC_ROW(glow, NUMBER, 0, 100, "", "Scales the colour that lights add to things."),
    PC_ROW(haze, NUMBER, 0, 1, "", "Gives sources their halos and cones their beams."),
};
static const pc_field_table night = PC_TABLE("night", night_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_mirror
static const pc_field mirror_rows[] = {
    PC_ROW(squash, NUMBER, 0.05, 2, "", "The height of a reflection over that of the thing."),
    PC_ROW(fade, NUMBER, 0, 10, "1/m", "A reflection keeps exp(-fade * height) of its strength."),
    PC_FLAG_ROW(plain, "The cheaper quality: a still, sharp mirror with no smear, rings or chop."),
};
static const pc_field_table mirror = PC_TABLE("mirror", mirror_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_side_desc
static const pc_field side_rows[] = {
    PC_ROW(seed, WHOLE, 0, UINT32_MAX, "", "Of all that is random."),
    PC_ROW(sky, RGB, 0, PC_BRIGHT, "", "What shows where nothing else does. Night does not dim it."),
    PC_TABLE_ROW(camera, camera, "The part of the picture plane that shows."),
    PC_TABLE_ROW(ground, ground, "The strip from the street line towards the viewer."),
    PC_TABLE_ROW(night, night, "Darkness, and the air that lights shine through."),
    PC_TABLE_ROW(weather, pc_weather_fields, "Rain, wind and drying."),
    PC_TABLE_ROW(mirror, mirror, "What all water shows of the world."),
    PC_ROW(gravity, NUMBER, 0, 1000, "m/s2", "That pulls bodies and particles down."),
    PC_ROW(particles, WHOLE, 0, 1000000, "", "The most particles that live at once."),
};
const pc_field_table pc_side_fields = PC_TABLE("side", side_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_gradient
static const char *const gradient_kinds[] = {"none", "linear", "radial", NULL};
static const pc_field gradient_rows[] = {
    PC_CHOICE_ROW(kind, gradient_kinds, "A radial gradient has `from` as its centre."),
    PC_ROW(color, RGBA, 0, PC_BRIGHT, "", "The colour at `to`."),
    PC_ROW(from, VEC2, -PC_FAR, PC_FAR, "", "Where it has the element's colour, from 0, 0 at the bottom left to 1, 1."),
    PC_ROW(to, VEC2, -PC_FAR, PC_FAR, "", "Where it has its own colour."),
};
static const pc_field_table gradient = PC_TABLE("gradient", gradient_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_sheet
static const pc_field sheet_rows[] = {
    PC_ROW(uv_min, VEC2, 0, 1, "", "The top left corner of the part of an atlas that holds the cells."),
    PC_ROW(uv_max, VEC2, 0, 1, "", "Its bottom right corner."),
    PC_ROW(columns, WHOLE, 1, 16384, "", "Cells across."),
    PC_ROW(rows, WHOLE, 1, 16384, "", "Cells down."),
    PC_ROW(frame, WHOLE, 0, 1 << 28, "", "A sprite's first cell, counted by rows from the top left."),
    PC_ROW(frame_count, WHOLE, 1, 1 << 28, "", "The cells that it loops through."),
    PC_ROW(frame_rate, NUMBER, 0, 1000, "1/s", "Cells a second."),
};
static const pc_field_table sheet = PC_TABLE("sheet", sheet_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_tiles
static const pc_field tiles_rows[] = {
    PC_ROW(cells, CELLS, -1, 1 << 28, "", "Row by row from the top: a cell of the sheet, or -1 for none.",
           .count_offset = offsetof(pc_tiles, count)),
    PC_ROW(columns, WHOLE, 1, 1 << 28, "", "Tiles in a row."),
};
static const pc_field_table tiles = PC_TABLE("tiles", tiles_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_text
static const pc_field text_rows[] = {
    PC_TEXT_ROW(string, "What it says."),
    PC_HANDLE_ROW(font, "fonts", "Without one, the built-in font."),
    PC_ROW(size, NUMBER, 0, PC_FAR, "m", "Of an em. The first baseline is at the element's origin."),
    PC_CHOICE_ROW(align, pc_text_align_names, "Which part of each line is at the origin."),
};
static const pc_field_table text = PC_TABLE("text", text_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_reflection
static const pc_field reflection_rows[] = {
    PC_FLAG_ROW(enabled, "Water shows it and its children."),
    PC_ROW(base, NUMBER, -PC_FAR, PC_FAR, "m",
           "The height about which it is mirrored; by itself, its parent's or the ground under it.", .automatic = true),
    PC_ROW(tint, RGBA, 0, PC_BRIGHT, "", "Multiplies its colour in water."),
};
static const pc_field_table reflection = PC_TABLE("reflection", reflection_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_wetting
static const pc_field wetting_rows[] = {
    PC_FLAG_ROW(enabled, "It takes up water."),
    PC_ROW(wetness, NUMBER, 0, 1, "", "What it holds at the start; by itself, what the weather would keep it at.",
           .automatic = true),
    PC_ROW(porosity, NUMBER, 0, 1, "", "Pores fill first, and darken it to 1 - 0.8 * porosity of its colour."),
    PC_ROW(wet_rate, NUMBER, 0, 1000, "1/s", "The share of its free room that fills each second at 10 mm/h."),
    PC_ROW(dry_rate, NUMBER, 0, 1000, "1/s",
           "The share of its water that leaves each second; by itself 0.05, or less for water.", .automatic = true),
};
static const pc_field_table wetting = PC_TABLE("wetting", wetting_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_catcher
static const pc_field catcher_rows[] = {
    PC_FLAG_ROW(enabled, "It stops rain at its outline."),
    PC_ROW(front, NUMBER, -PC_FAR, PC_FAR, "", "Drops nearer than this depth, from the element's own, pass by."),
    PC_ROW(back, NUMBER, -PC_FAR, PC_FAR, "", "Drops farther than this pass by."),
};
static const pc_field_table catcher = PC_TABLE("catcher", catcher_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_lamp
static const char *const lamp_kinds[] = {"none", "point", "cone", NULL};
static const pc_field lamp_rows[] = {
    PC_CHOICE_ROW(kind, lamp_kinds, "A point shines all round, and a cone along `aim`."),
    PC_ROW(color, RGB, 0, PC_BRIGHT, "", "Of its light."),
    PC_ROW(intensity, NUMBER, 0, PC_BRIGHT, "", "The brightness that it gives a white thing 1 m away."),
    PC_ROW(range, NUMBER, 0, PC_FAR, "m", "Where it has faded to nothing."),
    PC_ROW(radius, NUMBER, 0, 1000, "m", "Of the source, which sizes the halo and softens shadows."),
    PC_ROW(flicker, NUMBER, 0, 1, "", "The share of its light, and of the element's emission, that wavers."),
    PC_ROW(aim, ANGLE, -PC_FAR, PC_FAR, "degrees", "Of a cone, counter-clockwise from the element's +X."),
    PC_ROW(spread, ANGLE, 0, 90, "degrees", "From a cone's axis to where it has faded."),
    PC_FLAG_ROW(bulb, "Whether the source is drawn, as a bright disc."),
    PC_FLAG_ROW(shadows, "Whether blockers stop its light."),
};
static const pc_field_table lamp = PC_TABLE("lamp", lamp_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_side_water
static const pc_field water_rows[] = {
    PC_FLAG_ROW(enabled, "Makes a rectangle, an ellipse or a polygon into water, which lies flat."),
    PC_ROW(depth, NUMBER, 0, 1, "", "From barely a film to a puddle."),
    PC_ROW(roughness, NUMBER, 0, 1, "", "How far reflections are drawn out."),
    PC_ROW(reflectivity, NUMBER, 0, 50, "", "As a share of clear water's."),
    PC_ROW(tint, RGB, 0, PC_BRIGHT, "", "Of what it mirrors."),
    PC_ROW(rim, NUMBER, 0, 1, "", "The share of a puddle's radius over which it fades out."),
    PC_ROW(chop, NUMBER, 0, 4, "", "How much rain stirs it."),
    PC_ROW(line, NUMBER, -PC_FAR, PC_FAR, "m",
           "The picture's y about which it mirrors what stands on the street line; by itself, that line.",
           .automatic = true),
};
static const pc_field_table water = PC_TABLE("water", water_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_element_desc
static const char *const element_kinds[] = {"group",  "rectangle", "ellipse", "polygon", "line",
                                            "sprite", "tiles",     "text",    NULL};
static const char *const facings[] = {"right", "left", NULL};
static const char *const seens[] = {"everywhere", "directly", "in_water", NULL};
static const pc_field element_rows[] = {
    PC_TEXT_ROW(name, "What paths find it by. It need not be unique.", .fixed = true),
    PC_CHOICE_ROW(kind, element_kinds, "A group draws nothing, and carries children or a light."),
    PC_ROW(position, VEC2, -PC_FAR, PC_FAR, "m", "In the parent's space, or along the street and above the ground."),
    PC_ROW(depth, NUMBER, -PC_FAR, PC_FAR, "", "0 is the street line and 1 the near edge. Added to the parent's."),
    PC_ROW(rotation, ANGLE, -PC_FAR, PC_FAR, "degrees", "Counter-clockwise."),
    PC_ROW(scale, VEC2, -PC_FAR, PC_FAR, "", "Of it and its children."),
    PC_CHOICE_ROW(facing, facings, "Left mirrors it and its children."),
    PC_FLAG_ROW(flat, "It and its children lie on the ground, with +Y away from the viewer."),
    PC_FLAG_ROW(pinned, "It follows the camera, placed from the picture's middle and measured in its heights."),
    PC_FLAG_ROW(visible, "Hiding it hides its children and ends their roles."),
    PC_CHOICE_ROW(seen, seens, "Lets it and its children show only directly, or only in water."),
    PC_ROW(size, VEC2, 0, PC_FAR, "m", "Of a rectangle, an ellipse, a sprite or one tile."),
    PC_ROW(anchor, VEC2, -PC_FAR, PC_FAR, "", "The origin's place within it, from 0, 0 at the bottom left to 1, 1."),
    PC_ROW(points, POINTS, -PC_FAR, PC_FAR, "m", "Of a polygon or a line.",
           .count_offset = offsetof(pc_element_desc, point_count)),
    PC_ROW(thickness, NUMBER, 0, PC_FAR, "m", "Of a line."),
    PC_TABLE_ROW(sheet, sheet, "How the textures of a sprite or a tile map are cut into cells."),
    PC_TABLE_ROW(tiles, tiles, "The grid of a tile map."),
    PC_TABLE_ROW(text, text, "What a text element shows."),
    PC_ROW(color, RGBA, 0, PC_BRIGHT, "", "Multiplies the texture."),
    PC_TABLE_ROW(gradient, gradient, "Takes the colour to another across the element's bounds.", .role = true),
    PC_HANDLE_ROW(texture, "textures", "Colour and alpha."),
    PC_HANDLE_ROW(normal_map, "textures", "Green points up the picture."),
    PC_HANDLE_ROW(emissive_map, "textures", "What shines, times `emission`; the rest is lit."),
    PC_ROW(texture_size, VEC2, 0, PC_FAR, "m", "After which a shape's textures repeat; 0, 0 stretches them over it."),
    PC_FLAG_ROW(flip_x, "Mirrors the textures left to right."),
    PC_FLAG_ROW(flip_y, "Mirrors the textures top to bottom."),
    PC_FLAG_ROW(pixelated, "Nearest filtering, for pixel art."),
    PC_ROW(emission, NUMBER, 0, PC_BRIGHT, "", "Above 0, it shines with its colour times this and takes no light."),
    PC_ROW(gloss, NUMBER, 0, 1, "", "The sheen that it has even when dry."),
    PC_TABLE_ROW(reflection, reflection, "How water shows it.", .role = true),
    PC_TABLE_ROW(wetting, wetting, "How it takes up water.", .role = true),
    PC_TABLE_ROW(catcher, catcher, "How it stops rain.", .role = true),
    PC_TABLE_ROW(light, lamp, "A light at its origin.", .role = true),
    PC_TABLE_ROW(water, water, "Makes it a puddle or a wet road.", .role = true),
    PC_TABLE_ROW(blocker, pc_blocker_fields, "How it casts shadows.", .role = true),
    PC_TABLE_ROW(basin, pc_basin_fields, "Fills a rectangle with deep liquid.", .role = true),
    PC_TABLE_ROW(body, pc_body_fields, "Makes it a rigid body.", .role = true),
    PC_TABLE_ROW(emitter, pc_emitter_fields, "Sprays particles from its origin.", .role = true),
    PC_FLAG_ROW(swims, "It splashes and raises a liquid's events as it is moved. Moving bodies always do."),
};
const pc_field_table pc_element_fields = PC_TABLE("element", element_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_side_view_desc
static const pc_field view_rows[] = {
    PC_ROW(width, WHOLE, 1, 16384, "pixels", "Of a still.", .fixed = true),
    PC_ROW(height, WHOLE, 1, 16384, "pixels", "Of a still.", .fixed = true),
    PC_ROW(blend, NUMBER, 0, 1, "", "The moment to show, between the last two steps.", .internal = true),
    PC_ROW(exposure, NUMBER, -64, 64, "stops", "Brightens or darkens the picture."),
    PC_CHOICE_ROW(tonemap, pc_tonemap_names, "How unbounded light is fitted to a display."),
    PC_ROW(bloom, NUMBER, 0, 1, "", "The share of light that spreads around bright things."),
    PC_ROW(shutter, NUMBER, 0, 1, "s", "How much of its fall a streak of rain shows."),
    PC_FLAG_ROW(plain, "Leaves out bloom, grading and the lens's effects."),
    PC_FLAG_ROW(lighting, "Whether lights and darkness are drawn."),
    PC_FLAG_ROW(water, "Whether water is drawn."),
    PC_FLAG_ROW(rain, "Whether rain is drawn."),
    PC_ROW(tile_size, WHOLE, 64, 16384, "pixels", "A still with more pixels than its square is drawn in strips."),
    PC_TABLE_ROW(post, pc_post_fields, "Grading, the lens's effects and auto exposure."),
};
const pc_field_table pc_side_view_fields = PC_TABLE("side_view", view_rows);
#undef PC_FIELD_OWNER
