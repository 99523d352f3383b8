// The primitives that need new vertices: triangles that cross a clip plane, lines and points. These are few, so they
// are made one at a time.
#include "device/cpu/vector/chunk.h"

enum { MAX_CORNERS = 3 + 2 * PC_CLIP_PLANES, LARGEST_POINT = 1024 };

// A point of a primitive. Doubles keep a vertex that is very far out from spoiling the part that shows.
typedef struct clip_point {
    double position[4];
    double weights[3]; // Of the primitive's own vertices.
} clip_point;

typedef struct polygon {
    clip_point points[MAX_CORNERS];
    int count;
} polygon;

static bool load_polygon(const pc_chunk_work *work, const uint16_t *corners, int count, polygon *out) {
    *out = (polygon){.count = count};
    for (int i = 0; i < count; i++) {
        out->points[i].weights[i] = 1;
        for (int c = 0; c < 4; c++) {
            out->points[i].position[c] = work->clip[c][corners[i]];
            if (!isfinite(out->points[i].position[c])) return false;
        }
    }
    return true;
}

// Positive inside. Planes are numbered as the bits of an outcode.
static double distance_inside(const pc_viewport *viewport, const clip_point *point, int plane) {
    int axis = (plane / 2 + 2) % 3;
    double limit = point->position[3] * (axis == 2 ? 1 : viewport->guard[axis]);
    return plane % 2 ? limit - point->position[axis] : limit + point->position[axis];
}

// Always taken from the inner end, so that both triangles of an edge get the very same point.
static clip_point crossing(const clip_point *inner, const clip_point *outer, double inner_distance,
                           double outer_distance) {
    double t = inner_distance / (inner_distance - outer_distance);
    clip_point point;
    for (int c = 0; c < 4; c++) point.position[c] = inner->position[c] + (outer->position[c] - inner->position[c]) * t;
    for (int i = 0; i < 3; i++) point.weights[i] = inner->weights[i] + (outer->weights[i] - inner->weights[i]) * t;
    return point;
}

// Sutherland and Hodgman's step. Rounding can make a sliver cross a plane more than twice, hence the limit.
static void cut_polygon(const pc_viewport *viewport, polygon *shape, int plane) {
    const polygon old = *shape;
    shape->count = 0;
    for (int i = 0; i < old.count && shape->count + 2 <= MAX_CORNERS; i++) {
        const clip_point *from = &old.points[i], *to = &old.points[(i + 1) % old.count];
        double a = distance_inside(viewport, from, plane), b = distance_inside(viewport, to, plane);
        if (a >= 0) shape->points[shape->count++] = *from;
        if ((a >= 0) != (b >= 0))
            shape->points[shape->count++] = a >= 0 ? crossing(from, to, a, b) : crossing(to, from, b, a);
    }
}

static bool cut_segment(const pc_viewport *viewport, clip_point ends[2], int plane) {
    double a = distance_inside(viewport, &ends[0], plane), b = distance_inside(viewport, &ends[1], plane);
    if (a < 0 && b < 0) return false;
    if (a < 0) ends[0] = crossing(&ends[1], &ends[0], b, a);
    if (b < 0) ends[1] = crossing(&ends[0], &ends[1], a, b);
    return true;
}

static bool is_before_eye(const polygon *shape) {
    for (int i = 0; i < shape->count; i++)
        if (!((float)shape->points[i].position[3] > 0)) return false;
    return true;
}

// Makes room for the vertices of one primitive, and returns the slot of the first.
static uint32_t reserve_vertices(pc_chunk_work *work) {
    if (work->vertex_count + MAX_CORNERS > PC_COUNT_OF(work->screen)) pc_publish_bins(work);
    return work->vertex_count;
}

static float *varyings_of(pc_chunk_work *work, uint32_t slot) {
    return &work->varyings[(size_t)slot * work->draw->varying_stride];
}

static uint32_t make_vertex(pc_chunk_work *work, const clip_point *point, const uint16_t *corners, int corner_count) {
    uint32_t slot = work->vertex_count++;
    vfloat clip[4];
    vint screen[4];
    for (int c = 0; c < 4; c++) clip[c] = vf((float)point->position[c]);
    pc_project(&work->viewport, clip, screen);
    q_store(&work->screen[slot], (qint){screen[0][0], screen[1][0], screen[2][0], screen[3][0]});

    const pc_cpu_program *program = work->draw->pipeline.program;
    float *varyings = varyings_of(work, slot);
    memcpy(varyings, varyings_of(work, corners[corner_count - 1]), work->draw->varying_stride * sizeof(float));
    for (uint32_t i = 0; i < program->varying_count; i++) {
        double sum = 0;
        for (int corner = 0; corner < corner_count; corner++)
            sum += point->weights[corner] * varyings_of(work, corners[corner])[i];
        if (!(program->flat_varyings >> i & 1)) varyings[i] = (float)sum;
    }
    return slot;
}

void pc_clip_triangle(pc_chunk_work *work, const uint16_t corners[3]) {
    polygon shape;
    if (!load_polygon(work, corners, 3, &shape)) return;
    for (int plane = 0; plane < PC_CLIP_PLANES; plane++) cut_polygon(&work->viewport, &shape, plane);
    if (!is_before_eye(&shape)) return;
    uint32_t first = reserve_vertices(work);
    for (int i = 0; i < shape.count; i++) make_vertex(work, &shape.points[i], corners, 3);
    for (int i = 2; i < shape.count; i++) pc_bin_triangle(work, first, first + i - 1, first + i);
}

// The corners are in the order of a quad's lanes.
static void bin_rectangle(pc_chunk_work *work, uint32_t first) {
    pc_bin_triangle(work, first, first + 1, first + 2);
    pc_bin_triangle(work, first + 2, first + 1, first + 3);
}

// A parallelogram one pixel thick along the minor axis lights one pixel for each step along the major one.
void pc_expand_line(pc_chunk_work *work, const uint16_t corners[2]) {
    polygon line;
    if (!load_polygon(work, corners, 2, &line)) return;
    for (int plane = 0; plane < PC_CLIP_PLANES; plane++)
        if (!cut_segment(&work->viewport, line.points, plane)) return;
    if (!is_before_eye(&line)) return;
    uint32_t first = reserve_vertices(work);
    for (int i = 0; i < 4; i++) make_vertex(work, &line.points[i / 2], corners, 2);
    pc_screen_vertex *v = &work->screen[first];
    int32_t dx = v[2].x - v[0].x, dy = v[2].y - v[0].y;
    bool shallow = (dx < 0 ? -dx : dx) >= (dy < 0 ? -dy : dy);
    // Starting and ending a subpixel early lights the first pixel and not the last, as OpenGL's diamond rule does.
    int32_t early = (shallow ? dx : dy) > 0 ? -1 : 1;
    for (int i = 0; i < 4; i++) {
        int32_t aside = i % 2 ? PC_SUBPIXELS / 2 : -PC_SUBPIXELS / 2;
        v[i].x += shallow ? early : aside;
        v[i].y += shallow ? aside : early;
    }
    bin_rectangle(work, first);
}

void pc_expand_point(pc_chunk_work *work, uint16_t vertex) {
    polygon point;
    if (work->outcodes[vertex] || !load_polygon(work, &vertex, 1, &point)) return;
    int32_t radius = (int32_t)(pc_clamp(work->point_sizes[vertex], 1, LARGEST_POINT) * (PC_SUBPIXELS / 2.0f));
    int32_t coord = work->draw->pipeline.program->point_coord;
    uint32_t first = reserve_vertices(work);
    for (int i = 0; i < 4; i++) {
        uint32_t slot = make_vertex(work, point.points, &vertex, 1);
        bool right = i % 2, up = i / 2;
        work->screen[slot].x += right ? radius : -radius;
        work->screen[slot].y += up ? radius : -radius;
        if (coord < 0) continue;
        varyings_of(work, slot)[coord] = right;
        varyings_of(work, slot)[coord + 1] = !up;
    }
    bin_rectangle(work, first);
}
