#include "land/plants/fields.h"

#include "image/bitmap.h"
#include "land/impostor/impostor.h"

#define PC_FIELD_OWNER pc_scatter
static const pc_field scatter_rows[] = {
    PC_ROW(seed, WHOLE, 0, UINT32_MAX, "", "Chooses the places, sizes and turns."),
    PC_ROW(density, NUMBER, 1e-8, 1e4, "", "Plants to a square metre, where nothing thins them."),
    PC_ROW(center, VEC2, -PC_FAR, PC_FAR, "m", "Of the area, in x and z."),
    PC_ROW(size, VEC2, 0, PC_FAR, "m", "Of the area. 0, 0 is all of the terrain."),
    PC_ROW(max_slope, ANGLE, 0, 90, "degrees", "The slope at which the last of them gives up."),
    PC_ROW(min_height, NUMBER, -PC_FAR, PC_FAR, "m", "None stands on lower ground."),
    PC_ROW(max_height, NUMBER, -PC_FAR, PC_FAR, "m", "None stands on higher ground."),
    PC_ROW(patchiness, NUMBER, 0, 1, "", "The share of the area, roughly, that is left as clearings."),
    PC_ROW(patch_size, NUMBER, 0.1, PC_FAR, "m", "Of those."),
    PC_ROW(patch_seed, WHOLE, 0, UINT32_MAX, "", "Kinds that share it and the area have the same clearings."),
    PC_ROW(places, POINTS, -PC_FAR, PC_FAR, "m", "With these, there is a plant at each x and z, and no other.",
           .count_offset = offsetof(pc_scatter, place_count)),
    PC_ROW(min_scale, NUMBER, 0.01, 100, "", "The least scale."),
    PC_ROW(max_scale, NUMBER, 0.01, 100, "", "The greatest."),
};
const pc_field_table pc_scatter_fields = PC_TABLE("scatter", scatter_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_plant_impostor
static const pc_field impostor_rows[] = {
    PC_FLAG_ROW(enabled, "Whether cards take over in the distance."),
    PC_ROW(distance, NUMBER, 0, PC_FAR, "m", "At which they do. 0 is five times the plant's height."),
    PC_CHOICE_ROW(layout, pc_impostor_layout_names, "Of the views."),
    PC_ROW(views, WHOLE, 1, PC_IMPOSTOR_MAX_IN_A_RING, "", "In a ring, or along each side of the other layouts."),
    PC_ROW(cell_size, WHOLE, PC_IMPOSTOR_SMALLEST_CELL, PC_MAX_BITMAP_SIDE, "pixels", "Of a view."),
};
const pc_field_table pc_plant_impostor_fields = PC_TABLE("plant_impostor", impostor_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_plants_desc
const char *const pc_plant_form_names[] = {"meshes", "cards", "blades", NULL};
static const pc_field plant_rows[] = {PC_PLANT_ROWS()};
const pc_field_table pc_plants_fields = PC_TABLE("plants", plant_rows);
