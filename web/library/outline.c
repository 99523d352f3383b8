// Exact coverage by signed areas. Each piece of an edge within one pixel adds its height to all the pixels on its right
// and a part of that to its own. Only the differences between neighbours are stored, and a running sum ends the job.
#include "outline.h"

#include "base/scalar.h"

#include <string.h>

typedef struct filler {
    float *areas;
    int32_t width, height;
} filler;

static pc_vec2 place(const pc_outline *outline, size_t index) {
    const pc_packed_point point = outline->points[index];
    return (pc_vec2){(float)point.x * outline->scale + outline->shift, (float)point.y * outline->scale};
}

pc_glyph_bitmap pc_outline_measure(const pc_outline *outline) {
    if (!outline->point_count) return (pc_glyph_bitmap){0};
    pc_vec2 low = place(outline, 0), high = low;
    for (size_t i = 1; i < outline->point_count; i++) {
        const pc_vec2 point = place(outline, i);
        low = (pc_vec2){pc_min(low.x, point.x), pc_min(low.y, point.y)};
        high = (pc_vec2){pc_max(high.x, point.x), pc_max(high.y, point.y)};
    }
    const int32_t left = (int32_t)floorf(low.x), top = (int32_t)ceilf(high.y), width = (int32_t)ceilf(high.x) - left;
    return (pc_glyph_bitmap){NULL, width, top - (int32_t)floorf(low.y), width, left, top};
}

static void add_within_row(const filler *self, int32_t row, float left, float right, float height) {
    float *areas = self->areas + (size_t)row * (size_t)self->width;
    const int32_t last = pc_min_i32((int32_t)right, self->width - 1);
    for (int32_t column = pc_min_i32((int32_t)left, last); column <= last; column++) {
        const float from = pc_max(left, (float)column), to = pc_min(right, (float)column + 1);
        const float piece = right > left ? height * (to - from) / (right - left) : height;
        const float uncovered = (from + to) / 2 - (float)column;
        areas[column] += piece * (1 - uncovered);
        areas[column + 1] += piece * uncovered;
    }
}

static void add_edge(const filler *self, pc_vec2 a, pc_vec2 b) {
    const float top = pc_max(pc_min(a.y, b.y), 0), bottom = pc_min(pc_max(a.y, b.y), (float)self->height);
    for (int32_t row = (int32_t)top; top < bottom && (float)row < bottom; row++) {
        const float from = pc_max(top, (float)row), to = pc_min(bottom, (float)row + 1);
        const float x0 = pc_clamp(a.x + (b.x - a.x) * (from - a.y) / (b.y - a.y), 0, (float)self->width);
        const float x1 = pc_clamp(a.x + (b.x - a.x) * (to - a.y) / (b.y - a.y), 0, (float)self->width);
        add_within_row(self, row, pc_min(x0, x1), pc_max(x0, x1), a.y < b.y ? to - from : from - to);
    }
}

enum { MAX_CURVE_POINTS = 4 };

// By de Casteljau's rule.
static pc_vec2 point_on(const pc_vec2 curve[MAX_CURVE_POINTS], int count, float t) {
    pc_vec2 points[MAX_CURVE_POINTS];
    memcpy(points, curve, sizeof points);
    while (--count)
        for (int i = 0; i < count; i++)
            points[i] =
                (pc_vec2){points[i].x * (1 - t) + points[i + 1].x * t, points[i].y * (1 - t) + points[i + 1].y * t};
    return points[0];
}

static void add_curve(const filler *self, const pc_vec2 curve[MAX_CURVE_POINTS], int count) {
    enum { CHORDS = 16 }; // They stray from a quarter circle by about a thousandth of its radius.
    const int chords = count > 2 ? CHORDS : 1;
    for (int i = 0; i < chords; i++)
        add_edge(self, point_on(curve, count, (float)i / (float)chords),
                 point_on(curve, count, (float)(i + 1) / (float)chords));
}

void pc_outline_fill(const pc_outline *outline, pc_glyph_bitmap box, float *areas, uint8_t *coverage) {
    const filler self = {areas, box.width, box.height};
    pc_vec2 curve[MAX_CURVE_POINTS] = {{0, 0}};
    int count = 0;
    for (size_t i = 0; i < outline->point_count; i++) {
        const pc_vec2 point = place(outline, i);
        const int16_t kind = outline->points[i].kind;
        curve[count++] = (pc_vec2){point.x - (float)box.left, (float)box.top - point.y};
        if (kind == PC_POINT_CONTROL && count < MAX_CURVE_POINTS) continue;
        if (kind != PC_POINT_MOVE) add_curve(&self, curve, count);
        curve[0] = curve[count - 1];
        count = 1;
    }
    float sum = 0;
    for (int32_t i = 0; i < box.width * box.height; i++) {
        sum += areas[i];
        coverage[i] = (uint8_t)(pc_min(fabsf(sum), 1) * UINT8_MAX + 0.5f);
    }
}
