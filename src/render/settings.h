// The parts of a view's descriptor, each described beside the code that uses it.
#pragma once

#include "base/fields.h"

#include <petrichor/view.h>

extern const pc_field_table pc_ambient_fields, pc_sky_fields, pc_fog_fields;  // lighting/
extern const pc_field_table pc_shadow_fields;                                 // shadows/
extern const pc_field_table pc_occlusion_fields, pc_screen_reflection_fields; // screen/
extern const pc_field_table pc_xray_fields;                                   // settings.c

// Each fills in its parts of the defaults.
void pc_lighting_defaults(pc_view_desc *view);
void pc_shadow_defaults(pc_view_desc *view);
void pc_screen_defaults(pc_view_desc *view);

// All but its size, which only a still goes by, and its inset.
bool pc_check_view(const pc_view_desc *view, pc_error *err);
bool pc_check_still_size(const pc_view_desc *view, pc_error *err);
