#include "render/settings.h"
#include "render/shot.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PC_FIELD_OWNER pc_occlusion
static const pc_field rows[] = {PC_FLAG_ROW(enabled, "On or off.")};
const pc_field_table pc_occlusion_fields = PC_TABLE("occlusion", rows),
                     pc_screen_reflection_fields = PC_TABLE("screen_reflections", rows);
void pc_screen_defaults(pc_view_desc *view) { view->occlusion.enabled = true; }
bool pc_screen_passes_add(pc_shot *shot, pc_error *err) { return true; }
uint64_t pc_screen_features(const pc_shot *shot, const pc_draw_item *item) { return 0; }
void pc_screen_bind(const pc_shot *shot, pc_draw *draw) {}
void pc_screen_release(pc_engine *engine) {}
