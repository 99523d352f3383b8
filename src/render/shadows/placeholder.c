#include "render/settings.h"
#include "render/shot.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PC_FIELD_OWNER pc_shadow_settings
static const pc_field rows[] = {PC_FLAG_ROW(enabled, "Whether lights cast shadows.")};
const pc_field_table pc_shadow_fields = PC_TABLE("shadows", rows);
void pc_shadow_defaults(pc_view_desc *view) { view->shadows.enabled = true; }
bool pc_shadow_passes_add(pc_shot *shot, pc_error *err) { return true; }
uint64_t pc_shadow_features(const pc_shot *shot, const pc_draw_item *item) { return 0; }
void pc_shadows_bind(const pc_shot *shot, pc_draw *draw) {}
void pc_shadow_maps_release(pc_engine *engine) {}
