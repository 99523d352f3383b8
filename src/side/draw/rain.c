// Drops and droplets as streaks.
#include "side/draw/loose_light.h"

#include "frame/post.h"
#include "weather/rain.h"

#include "streak_shader.h"

enum { DROPS_PER_JOB = 512 };

// A real drop is a millimetre wide and would not show.
static const float WIDTH_OF_A_MILLIMETRE = 0.011f;

static void light_some_drops(void *user, uint32_t job, uint32_t worker) {
    (void)worker;
    const pc_loose_light *lamps = user;
    const pc_picture *picture = lamps->picture;
    const pc_ground *ground = &picture->moment.desc.ground;
    for (uint32_t i = job * DROPS_PER_JOB; i < pc_min_u32((job + 1) * DROPS_PER_JOB, picture->moment.drop_count); i++) {
        const pc_drop *drop = &picture->moment.drops[i].drop;
        float depth = drop->position.z / ground->extent;
        float gain = pc_streak_strength(drop) * picture->moment.drops[i].opacity;
        pc_rgb light = pc_loose_light_scattered(lamps, drop->position);
        picture->lit_drops[i] = (pc_lit_drop){.light = pc_rgb_scale(light, gain),
                                              .width = WIDTH_OF_A_MILLIMETRE * pc_streak_width(drop),
                                              .scale = pc_ground_scale(ground, depth),
                                              .row = pc_ground_row(ground, depth),
                                              .z = pc_depth_z(picture, depth)};
    }
}

bool pc_light_drops(pc_picture *picture, pc_error *err) {
    const pc_side_moment *moment = &picture->moment;
    pc_loose_light lamps;
    picture->lit_drops = pc_arena_allocate(pc_picture_arena(picture), moment->drop_count, sizeof(pc_lit_drop), err);
    if (!picture->lit_drops || !pc_loose_light_prepare(picture, &lamps, err)) return false;
    pc_workers_run(picture->engine->context.workers, (moment->drop_count + DROPS_PER_JOB - 1) / DROPS_PER_JOB,
                   light_some_drops, &lamps);
    return true;
}

// A streak thinner or shorter than the pixels can show is drawn larger. This returns what it must be dimmed by.
static float fit_to_pixels(pc_streak *streak, float width) {
    const float shortest = 2;
    pc_vec2 path = pc_vec2_subtract(streak->tail, streak->head);
    float length = pc_vec2_length(path);
    if (length < shortest)
        streak->tail =
            pc_vec2_add(streak->head, length > 0 ? pc_vec2_scale(path, shortest / length) : (pc_vec2){0, -shortest});
    streak->half_width = pc_max(width, 1); // Of a tent, which holds as much as a box of that width.
    return width / streak->half_width;
}

// A mirror shows a drop about the spot where it will meet the ground, which is the row of its depth.
static bool make_streak(const pc_picture *picture, const pc_lens *lens, uint32_t index, pc_streak *out) {
    const pc_drop *drop = &picture->moment.drops[index].drop;
    const pc_lit_drop *lit = &picture->lit_drops[index];
    const pc_side_desc *scene = lens->scene;
    float up = lens->mirrors ? -scene->mirror.squash : 1, axis = lens->mirrors ? lens->line : 0,
          camera_x = scene->camera.center.x;
    float height = drop->position.y * lit->scale - axis, pixels_per_metre = lit->scale * lens->pixels_per_metre;
    out->head = pc_lens_pixel(
        lens, (pc_vec2){camera_x + (drop->position.x - camera_x) * lit->scale, lit->row + axis + height * up});
    out->tail = pc_vec2_add(out->head, pc_vec2_scale((pc_vec2){-drop->velocity.x, drop->velocity.y * up},
                                                     picture->view.shutter * pixels_per_metre));
    const float margin = 4;
    pc_box box = pc_box_with((pc_box){out->head, out->head}, out->tail);
    if (!pc_boxes_meet(box, pc_box_widened(pc_lens_box(lens), margin))) return false;

    float gain = fit_to_pixels(out, lit->width * pixels_per_metre);
    if (lens->mirrors && scene->mirror.fade > 0)
        gain *= pc_exp2(pc_fade_in_stops(&scene->mirror, pc_max(height / lit->scale, 0)));
    out->light = pc_rgb_scale(lit->light, gain);
    out->z = lit->z;
    return true;
}

uint32_t pc_make_streaks(const pc_picture *picture, const pc_lens *lens, pc_streak *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < picture->moment.drop_count; i++) count += make_streak(picture, lens, i, &out[count]);
    return count;
}

static void describe_streak(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_STREAK_ATTRIBUTE_IN_ENDS] = pc_floats_at(offsetof(pc_streak, head), 4);
    desc->attributes[PC_STREAK_ATTRIBUTE_IN_SHAPE] = pc_floats_at(offsetof(pc_streak, half_width), 2);
    desc->attributes[PC_STREAK_ATTRIBUTE_IN_LIGHT] = pc_floats_at(offsetof(pc_streak, light), 3);
    desc->streams[0] = (pc_vertex_stream){sizeof(pc_streak), true};
    desc->depth_compare = PC_COMPARE_LESS;
    desc->blend = pc_blend_over();
}

bool pc_upload_streaks(const pc_picture *picture, const pc_streak *streaks, uint32_t count, pc_draw *draw,
                       pc_error *err) {
    const uint64_t features = pc_feature(PC_STREAK_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine));
    const pc_quad_instances instances = {{&pc_streak_shader, features, 0, describe_streak},
                                         &picture->painter->instances,
                                         streaks,
                                         count,
                                         sizeof *streaks};
    return pc_upload_quads(picture, &instances, draw, err);
}
