// The field tables of the side view's descriptors.
#pragma once

#include "base/fields.h"

extern const pc_field_table pc_side_fields;      // Of pc_side_desc.
extern const pc_field_table pc_element_fields;   // Of pc_element_desc, but for its parent and callbacks.
extern const pc_field_table pc_side_view_fields; // Of pc_side_view_desc.

// Names that other tables share.
