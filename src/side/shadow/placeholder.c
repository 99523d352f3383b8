#include "side/scene.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PC_FIELD_OWNER pc_blocker
static const pc_field rows[] = {PC_FLAG_ROW(enabled, "It stops light.")};
const pc_field_table pc_blocker_fields = PC_TABLE("blocker", rows);
bool pc_blocker_check(pc_engine *engine, const pc_element_desc *desc, pc_error *err) { return true; }
void pc_blocker_release(pc_engine *engine, pc_element_record *element) {}
void pc_shadows_release(pc_engine *engine, pc_side_record *scene) {}
bool pc_shadows_capture(pc_engine *engine, pc_side_record *scene, float blend, pc_arena *arena, pc_side_moment *moment,
                        pc_error *err) {
    return true;
}
