// How an element is painted: its look, its style and the mappings of its textures and gradient.
#include "side/draw/brush.h"

#include "frame/post.h"
#include "side/shadow/blocker.h"

#include "card_shader.h"

static const pc_rgba WHITE = {1, 1, 1, 1};

static pc_vec2 direction_of(pc_vec2 v, bool reversed) {
    float length = pc_vec2_length(v);
    return length > 0 ? pc_vec2_scale(v, (reversed ? -1.0f : 1.0f) / length) : v;
}

// From the element's space to one that runs from 0 to 1 over its bounds.
static pc_affine to_bounds(pc_vec2 min, pc_vec2 size) {
    pc_vec2 scale = {size.x > 0 ? 1 / size.x : 0, size.y > 0 ? 1 / size.y : 0};
    return (pc_affine){{scale.x, 0}, {0, scale.y}, {-min.x * scale.x, -min.y * scale.y}};
}

// A repeating texture starts at the bottom left, so that courses of bricks stand on the ground.
static pc_affine texture_mapping(const pc_element_desc *desc, pc_vec2 min, pc_vec2 max) {
    pc_vec2 size = {desc->texture_size.x > 0 ? desc->texture_size.x : max.x - min.x,
                    desc->texture_size.y > 0 ? desc->texture_size.y : max.y - min.y};
    const pc_affine unit = to_bounds(min, size);
    const pc_affine turned = {{desc->flip_x ? -1 : 1, 0}, {0, desc->flip_y ? 1 : -1}, {desc->flip_x, !desc->flip_y}};
    return pc_affine_multiply(&turned, &unit);
}

// Takes `from` to 0, 0 and `to` to 1, 0.
static pc_affine gradient_mapping(const pc_gradient *gradient, pc_vec2 min, pc_vec2 max) {
    pc_vec2 span = pc_vec2_subtract(gradient->to, gradient->from);
    const float shortest = 1e-12f;
    span = pc_vec2_scale(span, 1 / pc_max(pc_vec2_dot(span, span), shortest));
    pc_affine along = {{span.x, -span.y}, {span.y, span.x}, {0, 0}};
    along.origin = pc_vec2_scale(pc_affine_direction(&along, gradient->from), -1);
    const pc_affine unit = to_bounds(min, pc_vec2_subtract(max, min));
    return pc_affine_multiply(&along, &unit);
}

void pc_brush_fit(pc_brush *brush, pc_vec2 min, pc_vec2 max) {
    const pc_element_desc *desc = brush->element->desc;
    brush->to_uv = texture_mapping(desc, min, max);
    if (desc->gradient.kind != PC_GRADIENT_NONE) brush->to_gradient = gradient_mapping(&desc->gradient, min, max);
}

static pc_card_style style_of(const pc_posed_element *element, bool mirrored) {
    const pc_element_desc *desc = element->desc;
    pc_rgba tint = mirrored ? element->mirror_tint : WHITE;
    pc_vec2 right = direction_of(element->transform.x, desc->flip_x),
            up = direction_of(element->transform.y, desc->flip_y);
    return (pc_card_style){
        .color = pc_rgba_multiply(desc->color, tint),
        .second_color = pc_rgba_multiply(desc->gradient.color, tint),
        .surface = {element->darkening, pc_max(desc->gloss, element->film), desc->emission * element->flicker,
                    desc->gradient.kind == PC_GRADIENT_RADIAL},
        .axes = {right.x, right.y, up.x, up.y},
    };
}

// A texture that was destroyed is drawn as if it had never been given.
static bool find_map(pc_engine *engine, pc_texture texture, pc_resource *out, const pc_texture_record **record,
                     pc_error *err) {
    *record = pc_texture_find(engine, texture, NULL);
    return !*record || pc_texture_for_reading(engine, texture, out, err);
}

static uint32_t features_of(const pc_picture *picture, const pc_brush *brush, const pc_resource maps[3]) {
    const pc_posed_element *element = brush->element;
    const pc_element_desc *desc = element->desc;
    const pc_lens *lens = brush->stand.lens;
    bool only_emission = lens->mirrors && !element->reflectable && maps[2];
    bool lit = !only_emission && (desc->emission == 0 || maps[2]),
         shone_on = lit && picture->view.lighting && picture->moment.shine_count;
    return pc_feature(PC_CARD_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine))
           | pc_feature(PC_CARD_CONSTANT_HAS_TEXTURE, maps[0])
           | pc_feature(PC_CARD_CONSTANT_HAS_NORMAL_MAP, maps[1] && shone_on)
           | pc_feature(PC_CARD_CONSTANT_HAS_EMISSIVE_MAP, maps[2])
           | pc_feature(PC_CARD_CONSTANT_HAS_GRADIENT, desc->gradient.kind != PC_GRADIENT_NONE)
           | pc_feature(PC_CARD_CONSTANT_HAS_CELL, desc->kind >= PC_ELEMENT_SPRITE)
           | pc_feature(PC_CARD_CONSTANT_IS_LIT, lit)
           | pc_feature(PC_CARD_CONSTANT_IS_GLOSSY, shone_on && brush->style.surface.y > 0)
           | pc_feature(PC_CARD_CONSTANT_IS_BLOCKER,
                        shone_on && picture->shadow_map && pc_is_part_of_blocker(picture->engine, desc))
           | pc_feature(PC_CARD_CONSTANT_IS_FLAT, element->flat)
           | pc_feature(PC_CARD_CONSTANT_IS_ONLY_EMISSION, only_emission)
           | pc_feature(PC_CARD_CONSTANT_FADES, lens->mirrors && lens->scene->mirror.fade > 0);
}

static void choose_cover(pc_brush *brush, bool texture_has_holes) {
    const pc_element_desc *desc = brush->element->desc;
    pc_look *look = &brush->look;
    bool solid = brush->style.color.a == 1
                 && (desc->gradient.kind == PC_GRADIENT_NONE || brush->style.second_color.a == 1)
                 && !(look->features & pc_feature(PC_CARD_CONSTANT_IS_ONLY_EMISSION, true));
    brush->opaque_look = *look;
    look->cover = PC_COVER_BLENDED;
    look->features |= pc_feature(PC_CARD_CONSTANT_IS_BLENDED, true);
    // A cut-out figure hides the rain behind it. Clouds and the like, which are shapes, do not pay for that.
    if (solid && texture_has_holes && (desc->kind == PC_ELEMENT_SPRITE || desc->kind == PC_ELEMENT_TILES)) {
        look->cover = PC_COVER_BLENDED_WITH_DEPTH;
        look->features |= pc_feature(PC_CARD_CONSTANT_HIDES_RAIN, true);
    }
    if (!solid || texture_has_holes) brush->opaque_look = *look;
}

bool pc_brush_for(const pc_picture *picture, const pc_posed_element *element, pc_texture texture, float z,
                  pc_brush *out, pc_error *err) {
    const pc_element_desc *desc = element->desc;
    const pc_lens *lens = picture->painter->canvas.lens;
    *out = (pc_brush){.element = element,
                      .transform = element->transform,
                      .stand = pc_stand_of(lens, element),
                      .z = z,
                      .style = style_of(element, lens->mirrors)};
    pc_look *look = &out->look;
    const pc_texture_record *color = NULL, *normal = NULL, *emissive = NULL;
    bool has_maps = desc->kind != PC_ELEMENT_TEXT;
    if (!find_map(picture->engine, texture, &look->maps[0], &color, err)
        || (has_maps && !find_map(picture->engine, desc->normal_map, &look->maps[1], &normal, err))
        || (has_maps && desc->emission > 0
            && !find_map(picture->engine, desc->emissive_map, &look->maps[2], &emissive, err)))
        return false;
    look->features = features_of(picture, out, look->maps);
    look->texel_kind = color ? color->texels : PC_TEXELS_STRAIGHT;
    look->pixelated = desc->pixelated;
    const pc_texture_record *sized = color ? color : emissive ? emissive : normal;
    if (sized) out->half_texel = (pc_vec2){0.5f / (float)sized->width, 0.5f / (float)sized->height};
    choose_cover(out, color && !color->opaque);
    pc_brush_fit(out, element->outline.min, element->outline.max);
    return true;
}
