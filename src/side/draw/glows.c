// A lamp's bulb, halo and beam. They are drawn in its element's turn, so whatever stands in front hides them.
#include "frame/post.h"
#include "side/draw/shadow_layout.h"

#include "glow_shader.h"

enum { FAN_EDGES = 8 };

// At haze 1, a line of sight that passes a metre from a lamp gathers this share of its intensity. A beam is stronger
// than physics would make it beside a halo, since a cone has no light to spare for one.
static const float HALO_BRIGHTNESS = 0.03f, BEAM_BRIGHTNESS = 0.07f;

typedef struct fan {
    pc_stand stand;
    pc_vec2 center; // As an element's transform gives it.
    float z;
    pc_card_style style;
    bool is_beam;
} fan;

static void add_corner(pc_canvas *canvas, const fan *f, pc_vec2 offset, pc_extent *extent) {
    pc_seen_point point = pc_stand_see(&f->stand, pc_vec2_add(f->center, offset));
    pc_card_vertex *vertex = pc_canvas_vertex(canvas, &point, f->z, &f->style);
    vertex->uv = offset;
    vertex->cover = f->stand.lens->scene->ground.present ? point.place.y : 1; // What ends a beam at the ground.
    pc_extent_add(extent, &point);
}

// The polygon around a sector of a circle.
static bool draw_fan(const pc_picture *picture, const fan *f, float radius, pc_vec2 axis, float half_angle,
                     pc_error *err) {
    pc_canvas *canvas = &picture->painter->canvas;
    float reach =
        radius * f->stand.scale * canvas->lens->pixels_per_metre * pc_max(canvas->lens->scene->mirror.squash, 1);
    pc_vec2 middle = pc_stand_see(&f->stand, f->center).pixel;
    if (!pc_boxes_meet(pc_box_around(middle, (pc_vec2){reach, reach}), pc_lens_box(canvas->lens))) return true;
    if (!pc_canvas_reserve(canvas, FAN_EDGES + 2, FAN_EDGES, err)) return false;

    float step = 2 * half_angle / FAN_EDGES;
    const pc_vec2 turn = pc_vec2_at_angle(step);
    pc_vec2 spoke = pc_vec2_turn((pc_vec2){pc_cos(half_angle), -pc_sin(half_angle)}, axis);
    spoke = pc_vec2_scale(spoke, radius / pc_cos(step / 2));
    pc_extent extent = pc_extent_empty();
    uint32_t hub = pc_canvas_next_vertex(canvas), spokes = f->is_beam ? FAN_EDGES + 1 : FAN_EDGES;
    add_corner(canvas, f, (pc_vec2){0, 0}, &extent);
    for (uint32_t i = 0; i < spokes; i++, spoke = pc_vec2_turn(spoke, turn)) add_corner(canvas, f, spoke, &extent);
    for (uint32_t i = 0; i < FAN_EDGES; i++) pc_canvas_triangle(canvas, hub, hub + 1 + i, hub + 1 + (i + 1) % spokes);
    const pc_look look = {.kind = PC_LOOK_GLOW,
                          .cover = PC_COVER_BLENDED,
                          .features =
                              pc_feature(PC_GLOW_CONSTANT_IS_BEAM, f->is_beam)
                              | pc_feature(PC_GLOW_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine))};
    return pc_canvas_end_piece(canvas, &look, extent, false, err);
}

static bool draw_halo(const pc_picture *picture, fan f, const pc_shine *shine, bool bulb, pc_error *err) {
    float haze = picture->moment.desc.night.haze, pixels_per_metre = f.stand.scale * f.stand.lens->pixels_per_metre;
    if (haze == 0 && !bulb) return true;
    // A source smaller than a pixel is drawn that large and dimmer, so that it neither vanishes nor twinkles.
    float radius = pc_max(shine->radius, 1 / pixels_per_metre), halo = pc_halo_radius(shine);
    float extent = pc_max(haze > 0 ? halo : 0, radius + 1 / pixels_per_metre);
    // A cone is seen from its side, where only some of its light leaks out: the less, the narrower it is.
    float leak = pc_shine_is_cone(shine) ? (1 - shine->edge) * (1 - shine->edge / 2) : 1;
    f.style.surface = (pc_vec4){radius, 1 / extent, leak * haze * HALO_BRIGHTNESS, bulb ? leak / (radius * radius) : 0};
    f.style.axes.w = pixels_per_metre;
    return draw_fan(picture, &f, extent, (pc_vec2){1, 0}, PC_PI, err);
}

static bool draw_beam(const pc_picture *picture, fan f, const pc_shine *shine, pc_error *err) {
    float haze = picture->moment.desc.night.haze, ramp = pc_cone_ramp(shine);
    if (haze == 0 || !pc_shine_is_cone(shine)) return true;
    float thickness = sqrtf(1 - shine->edge * shine->edge); // Of the cone where a line of sight crosses it, per metre.
    f.is_beam = true;
    f.style.surface = (pc_vec4){pc_max(shine->radius, 1 / f.stand.lens->pixels_per_metre), 1 / shine->range,
                                haze * BEAM_BRIGHTNESS * thickness, 0};
    f.style.axes = (pc_vec4){shine->axis.x * ramp, shine->axis.y * ramp, -shine->edge * ramp, 0};
    return draw_fan(picture, &f, shine->range, shine->axis, pc_acos(shine->edge), err);
}

bool pc_draw_glow(const pc_picture *picture, const pc_posed_element *element, float z, pc_error *err) {
    if (element->shine < 0 || !picture->view.lighting) return true;
    const pc_shine *shine = &picture->moment.shines[element->shine];
    const pc_lens *lens = picture->painter->canvas.lens;
    fan f = {pc_stand_of(lens, element),
             {shine->position.x, shine->position.y},
             z,
             .style.color = pc_rgba_of_rgb(shine->intensity, 1)};
    f.style.cell = pc_shadow_mapping(picture, shine);
    if (element->flat) f.stand = pc_stand_at(lens, shine->position.z / lens->scene->ground.extent, element->base);
    if (element->pinned) { // Its offsets are in metres, as any lamp's are.
        f.stand.pinned = false;
        f.center = pc_vec2_add(lens->scene->camera.center,
                               pc_vec2_scale(element->transform.origin, lens->scene->camera.height));
    }
    return draw_beam(picture, f, shine, err) && draw_halo(picture, f, shine, element->desc->light.bulb, err);
}
