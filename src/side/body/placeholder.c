#include "side/scene.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PC_FIELD_OWNER pc_body
static const pc_field rows[] = {PC_FLAG_ROW(sensor, "It stops nothing.")};
const pc_field_table pc_body_fields = PC_TABLE("body", rows);
pc_body pc_body_defaults(void) { return (pc_body){0}; }
bool pc_body_check(pc_engine *engine, const pc_element_desc *desc, pc_error *err) { return true; }
void pc_body_note_change(pc_element_record *element, const pc_element_desc *desc) {}
void pc_body_release(pc_engine *engine, pc_element_record *element) {}
void pc_bodies_release(pc_engine *engine, pc_side_record *scene) {}
bool pc_bodies_step(pc_engine *engine, pc_side_record *scene, pc_error *err) { return true; }
pc_outline pc_body_outline(const pc_element_record *element) { return element->outline; }
