#include "side/shadow/source.h"

#include "side/scene.h"

static const float CLEARANCE = 1e-3f; // In metres: a source is set this far off an edge, to be surely outside it.

static pc_vec2 place_of(const pc_shine *shine) { return (pc_vec2){shine->position.x, shine->position.y}; }

static pc_vec2 outward(pc_edge edge) {
    pc_vec2 way = pc_vec2_subtract(edge.b, edge.a);
    return pc_vec2_scale((pc_vec2){way.y, -way.x}, 1 / pc_vec2_length(way));
}

// To the origin.
static pc_vec2 nearest_point(pc_edge edge) {
    pc_vec2 way = pc_vec2_subtract(edge.b, edge.a);
    return pc_vec2_mix(edge.a, edge.b, pc_clamp(-pc_vec2_dot(edge.a, way) / pc_vec2_dot(way, way), 0, 1));
}

// ---- What stands in a lamp's way

// Whether the lamp shines from inside its own element or one above it, as a lantern's does. Terrain carries nothing.
static bool carries(const pc_caster *caster, const pc_shine *shine) {
    const pc_element_record *holder = shine->element;
    while (holder && holder != caster->element) holder = holder->parent;
    if (!holder || pc_blocks_by_cells(&holder->desc)) return false;
    static const pc_vec2 around[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}; // A lamp on the outline is not inside.
    for (size_t i = 0; i < PC_COUNT_OF(around); i++)
        if (!pc_caster_contains(caster, pc_vec2_add(place_of(shine), pc_vec2_scale(around[i], CLEARANCE))))
            return false;
    return true;
}

static pc_edge_search search_around(const pc_posed_shadows *shadows, const pc_shine *shine, pc_vec2 center,
                                    float radius) {
    return pc_search_shading_edges(shadows, shine, (pc_light_source){center, radius}, center, center);
}

static const pc_caster *next_in_the_way(pc_edge_search *search) {
    const pc_caster *caster = pc_next_caster(&search->casters);
    while (caster && carries(caster, search->shine)) caster = pc_next_caster(&search->casters);
    return caster;
}

static bool next_edge(pc_edge_search *search, pc_edge *out) {
    for (;;) {
        while (!search->caster || search->next == search->caster->edge_count) {
            search->caster = next_in_the_way(search);
            search->next = 0;
            if (!search->caster) return false;
        }
        *out = pc_caster_edge(search->caster, search->next++, search->source.center);
        pc_vec2 way = pc_vec2_subtract(out->b, out->a);
        if (isnormal(pc_vec2_dot(way, way))) return true;
    }
}

pc_edge_search pc_search_shading_edges(const pc_posed_shadows *shadows, const pc_shine *shine, pc_light_source source,
                                       pc_vec2 min, pc_vec2 max) {
    pc_vec2 center = source.center;
    const pc_bounds bounds = {{pc_min(min.x, center.x - source.radius), pc_min(min.y, center.y - source.radius),
                               shine->position.z - shine->range},
                              {pc_max(max.x, center.x + source.radius), pc_max(max.y, center.y + source.radius),
                               shine->position.z + shine->range}};
    return (pc_edge_search){pc_search_casters(shadows, bounds), shine, .source = source};
}

static bool are_near(pc_vec2 a, pc_vec2 b) { return fabsf(a.x - b.x) < CLEARANCE && fabsf(a.y - b.y) < CLEARANCE; }

// Whether the latest edge is a whole side of two boxes. Light does not leave by it, and a wall that is built of boxes
// would otherwise have the shadow of each on the next.
static bool is_joint(const pc_edge_search *search, pc_edge edge) {
    enum { SIDES = 4 };
    if (search->caster->edge_count != SIDES) return false;
    pc_vec2 center = search->source.center, middle = pc_vec2_add(center, pc_vec2_mix(edge.a, edge.b, 0.5f));
    pc_edge_search near = search_around(search->casters.shadows, search->shine, middle, CLEARANCE);
    for (const pc_caster *other = next_in_the_way(&near); other; other = next_in_the_way(&near)) {
        for (uint32_t i = 0; other != search->caster && other->edge_count == SIDES && i < SIDES; i++) {
            pc_edge side = pc_caster_edge(other, i, center);
            if (are_near(side.a, edge.b) && are_near(side.b, edge.a)) return true;
        }
    }
    return false;
}

bool pc_next_shading_edge(pc_edge_search *search, pc_edge *out) {
    const pc_light_source *source = &search->source;
    float farthest = search->shine->range + pc_vec2_length(pc_vec2_subtract(source->center, place_of(search->shine)));
    while (next_edge(search, out)) {
        bool light_leaves_by_it = pc_vec2_dot(out->a, outward(*out)) > -source->radius;
        if (light_leaves_by_it && pc_vec2_length(nearest_point(*out)) < farthest + source->radius
            && !is_joint(search, *out))
            return true;
    }
    return false;
}

// ---- Placing a source

static bool is_solid(const pc_posed_shadows *shadows, const pc_shine *shine, pc_vec2 place) {
    pc_edge_search search = search_around(shadows, shine, place, 0);
    for (const pc_caster *caster = next_in_the_way(&search); caster; caster = next_in_the_way(&search))
        if (pc_caster_contains(caster, place)) return true;
    return false;
}

// The nearest open place beside an edge, or `from` if there is none within reach.
static pc_vec2 way_out(const pc_posed_shadows *shadows, const pc_shine *shine, pc_vec2 from) {
    pc_edge_search search = search_around(shadows, shine, from, shine->range);
    pc_vec2 best = from;
    float least = shine->range;
    for (pc_edge edge; next_edge(&search, &edge);) {
        pc_vec2 step = pc_vec2_add(nearest_point(edge), pc_vec2_scale(outward(edge), CLEARANCE));
        float distance = pc_vec2_length(step);
        if (distance < least && !is_solid(shadows, shine, pc_vec2_add(from, step)))
            least = distance, best = pc_vec2_add(from, step);
    }
    return best;
}

// Half the mean of the steps that would take the disc off each edge that cuts it. Deeper cuts count for more, so
// the result changes smoothly as a lamp moves along a wall and into a corner.
static pc_vec2 step_off_edges(const pc_posed_shadows *shadows, const pc_shine *shine, pc_light_source source) {
    pc_edge_search search = search_around(shadows, shine, source.center, source.radius);
    pc_vec2 sum = {0, 0};
    float weights = 0;
    for (pc_edge edge; next_edge(&search, &edge);) {
        pc_vec2 nearest = nearest_point(edge);
        float distance = pc_vec2_length(nearest), cut = source.radius - distance;
        if (!(cut > 0)) continue;
        pc_vec2 away = distance > CLEARANCE / 2 ? pc_vec2_scale(nearest, -1 / distance) : outward(edge);
        sum = pc_vec2_add(sum, pc_vec2_scale(away, cut * cut));
        weights += cut;
    }
    return weights > 0 ? pc_vec2_scale(sum, 1 / (2 * weights)) : sum;
}

static bool enters_a_blocker(const pc_posed_shadows *shadows, const pc_shine *shine, pc_vec2 from, pc_vec2 step) {
    pc_edge_search search = search_around(shadows, shine, from, pc_vec2_length(step));
    for (pc_edge edge; next_edge(&search, &edge);) {
        pc_vec2 way = pc_vec2_subtract(edge.b, edge.a);
        if (pc_vec2_cross(step, edge.a) >= 0 && pc_vec2_cross(step, edge.b) <= 0 && pc_vec2_cross(edge.a, way) <= 0
            && pc_vec2_cross(pc_vec2_subtract(edge.a, step), way) > 0)
            return true;
    }
    return false;
}

pc_light_source pc_place_source(const pc_posed_shadows *shadows, const pc_shine *shine) {
    pc_light_source source = {place_of(shine), pc_max(shine->radius, 2 * CLEARANCE)};
    if (is_solid(shadows, shine, source.center)) source.center = way_out(shadows, shine, source.center);
    pc_vec2 step = step_off_edges(shadows, shine, source);
    if (!enters_a_blocker(shadows, shine, source.center, step)) source.center = pc_vec2_add(source.center, step);
    source.radius = shine->radius;
    pc_edge_search search = search_around(shadows, shine, source.center, source.radius);
    for (pc_edge edge; next_edge(&search, &edge);)
        source.radius = pc_min(source.radius, pc_vec2_length(nearest_point(edge)));
    return source;
}

// ---- What edges hide. shaders/side/shadow.frag has the same rule, and blurs it by a texel.

// An end of an edge as a point sees it: how far to the left of the line to the source, and how far along that.
typedef struct sighting {
    float left, ahead;
} sighting;

// The share of the disc that lies to the right of the line through an end. The cubic is within 0.04 of a disc's
// segment, and leaves no crease where the penumbra ends.
static float share_to_the_right(sighting end, float slope, float distance, float radius) {
    const float least_width = 1e-12f;
    float ahead = pc_clamp(end.ahead, 0, distance), left = end.left + (ahead - end.ahead) * slope;
    float t = pc_clamp(left * distance / pc_max(radius * ahead, least_width), -1, 1);
    return 0.5f + t * (0.75f - 0.25f * t * t);
}

float pc_hidden_share(const pc_edge *edges, uint32_t count, float radius, pc_vec2 point) {
    float distance = pc_vec2_length(point), hidden = 0;
    if (!(distance > 0)) return 0;
    pc_vec2 way = pc_vec2_scale(point, -1 / distance);
    for (const pc_edge *edge = edges; edge < edges + count && hidden < 1; edge++) {
        float a_left = pc_vec2_cross(way, edge->a), b_left = pc_vec2_cross(way, edge->b);
        if (pc_min(a_left, b_left) > radius || pc_max(a_left, b_left) < -radius) continue;
        const sighting a = {a_left, pc_vec2_dot(way, edge->a) + distance},
                       b = {b_left, pc_vec2_dot(way, edge->b) + distance};
        if (pc_max(a.ahead, b.ahead) <= 0 || pc_min(a.ahead, b.ahead) >= distance) continue;
        float slope = a.ahead == b.ahead ? 0 : (b.left - a.left) / (b.ahead - a.ahead);
        hidden +=
            pc_max(share_to_the_right(a, slope, distance, radius) - share_to_the_right(b, slope, distance, radius), 0);
    }
    return pc_min(hidden, 1);
}

float pc_visible_share(const pc_posed_shadows *shadows, const pc_shine *shine, pc_vec2 place) {
    if (!shadows || shine->casts_no_shadow) return 1;
    pc_light_source source = pc_place_source(shadows, shine);
    pc_edge_search search = pc_search_shading_edges(shadows, shine, source, place, place);
    float hidden = 0;
    for (pc_edge edge; hidden < 1 && pc_next_shading_edge(&search, &edge);)
        hidden += pc_hidden_share(&edge, 1, source.radius, pc_vec2_subtract(place, source.center));
    return pc_max(1 - hidden, 0);
}
