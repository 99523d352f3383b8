// Courses of bricks.
#pragma once

#include "base/fields.h"

#include <petrichor/pattern.h>

typedef struct pc_painted {
    pc_rgba color;
    float height; // In pixels.
} pc_painted;

extern const pc_field_table pc_masonry_fields;
pc_masonry pc_masonry_defaults(void);
pc_painted pc_masonry_at(const pc_pattern *pattern, pc_vec2 uv);
