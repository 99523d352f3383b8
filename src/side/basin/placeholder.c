#include "side/scene.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PC_FIELD_OWNER pc_basin
static const pc_field rows[] = {PC_FLAG_ROW(enabled, "It holds liquid.")};
const pc_field_table pc_basin_fields = PC_TABLE("basin", rows);
pc_basin pc_basin_defaults(void) { return (pc_basin){0}; }
bool pc_basin_check(const pc_element_desc *desc, pc_error *err) { return true; }
void pc_basin_release(pc_engine *engine, pc_element_record *element) {}
void pc_basins_release(pc_engine *engine, pc_side_record *scene) {}
bool pc_basins_settle(pc_engine *engine, pc_side_record *scene, pc_error *err) { return true; }
bool pc_basins_step(pc_engine *engine, pc_side_record *scene, pc_error *err) { return true; }
bool pc_basin_capture(const pc_element_record *basin, float blend, pc_arena *arena, pc_posed_element *posed,
                      pc_error *err) {
    return true;
}
pc_liquid_surface pc_basin_surface(const pc_element_record *basin) { return (pc_liquid_surface){0}; }
pc_element_record *pc_basins_at(const pc_side_record *scene, pc_vec2 place) { return NULL; }
pc_rgb pc_basins_transmittance(const pc_side_record *scene, pc_vec2 place) { return (pc_rgb){1, 1, 1}; }
uint32_t pc_basins_shine_count(const pc_side_record *scene) { return 0; }
pc_shine pc_basins_shine(const pc_side_record *scene, uint32_t index, pc_instant time) { return (pc_shine){0}; }
