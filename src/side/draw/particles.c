#include "side/draw/particles.h"

#include "frame/particles.h"
#include "frame/post.h"
#include "side/basin/posed.h"
#include "side/draw/loose_light.h"

#include "particle_shader.h"

enum { PARTICLES_PER_JOB = 512 };

// The members are the attributes of shaders/side/particle.vert.
typedef struct pc_particle_quad {
    pc_vec2 head, tail;
    float radius, z, shape, hides;
    pc_rgb light;
    float opacity;
} pc_particle_quad;

// Particles are drawn after every basin, so each works out for itself what a liquid lets through of it.
static pc_rgba seen_through_liquid(const pc_loose_light *lamps, pc_vec3 point, pc_rgba color) {
    float under;
    const pc_liquid *liquid = pc_liquid_over(lamps, point, &under);
    if (!liquid) return color;
    pc_rgb clear = pc_liquid_transmittance(liquid, PC_BASIN_THICKNESS);
    float most = pc_rgb_greatest(clear);
    if (most == 0) return (pc_rgba){0};
    return (pc_rgba){color.r * (clear.r / most), color.g * (clear.g / most), color.b * (clear.b / most),
                     color.a * most};
}

static void light_some(void *user, uint32_t job, uint32_t worker) {
    (void)worker;
    const pc_loose_light *lamps = user;
    const pc_picture *picture = lamps->picture;
    uint32_t end = pc_min_u32((job + 1) * PARTICLES_PER_JOB, picture->moment.particle_count);
    for (uint32_t i = job * PARTICLES_PER_JOB; i < end; i++) {
        const pc_posed_particle *particle = &picture->moment.particles[i];
        float emission = particle->emission;
        pc_rgb light =
            emission > 0 ? (pc_rgb){emission, emission, emission} : pc_loose_light_plain(lamps, particle->head);
        pc_rgba own = particle->color, lit = {light.r * own.r, light.g * own.g, light.b * own.b, own.a};
        picture->particle_light[i] = seen_through_liquid(lamps, particle->head, lit);
    }
}

bool pc_light_particles(pc_picture *picture, pc_error *err) {
    uint32_t count = picture->moment.particle_count;
    if (!count) return true;
    pc_loose_light lamps;
    picture->particle_light = pc_arena_allocate(pc_picture_arena(picture), count, sizeof(pc_rgba), err);
    if (!picture->particle_light || !pc_loose_light_prepare(picture, &lamps, err)) return false;
    pc_workers_run(picture->engine->context.workers, (count + PARTICLES_PER_JOB - 1) / PARTICLES_PER_JOB, light_some,
                   &lamps);
    return true;
}

static bool make_quad(const pc_picture *picture, const pc_lens *lens, uint32_t index, pc_particle_quad *out) {
    // In pixels. A smaller one would twinkle as it moved, so it is drawn wider and fainter.
    const float least_radius = 1;
    const pc_posed_particle *particle = &picture->moment.particles[index];
    pc_rgba light = picture->particle_light[index];
    if (light.a == 0) return false;
    const pc_stand stand = pc_stand_at(lens, particle->head.z / lens->scene->ground.extent, PC_AUTO);
    pc_seen_point head = pc_stand_see(&stand, (pc_vec2){particle->head.x, particle->head.y});
    pc_vec2 tail = pc_stand_see(&stand, (pc_vec2){particle->tail.x, particle->tail.y}).pixel;
    float radius = particle->size / 2 * stand.scale * lens->pixels_per_metre, drawn = pc_max(radius, least_radius);
    pc_box box = pc_box_with((pc_box){head.pixel, head.pixel}, tail);
    if (!pc_boxes_meet(pc_box_widened(box, drawn + 1), pc_lens_box(lens))) return false;

    float span = pc_vec2_length(pc_vec2_subtract(tail, head.pixel));
    float opacity = light.a * radius / drawn * (2 * radius + span) / (2 * drawn + span);
    if (head.fade < 0) opacity *= pc_exp2(head.fade);
    *out = (pc_particle_quad){head.pixel,
                              tail,
                              drawn,
                              pc_depth_z(picture, stand.depth),
                              (float)particle->shape,
                              .hides = particle->emission > 0 ? 0 : 1,
                              {light.r, light.g, light.b},
                              opacity};
    return true;
}

bool pc_record_particles(const pc_picture *picture, const pc_lens *lens, pc_particle_batch *out, pc_error *err) {
    *out = (pc_particle_batch){0};
    uint32_t count = picture->moment.particle_count;
    if (!count) return true;
    out->quads = pc_arena_allocate(pc_picture_arena(picture), count, sizeof *out->quads, err);
    for (uint32_t i = 0; out->quads && i < count; i++)
        out->count += make_quad(picture, lens, i, &out->quads[out->count]);
    return out->quads;
}

static void describe(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_PARTICLE_ATTRIBUTE_IN_ENDS] = pc_floats_at(offsetof(pc_particle_quad, head), 4);
    desc->attributes[PC_PARTICLE_ATTRIBUTE_IN_SHAPE] = pc_floats_at(offsetof(pc_particle_quad, radius), 4);
    desc->attributes[PC_PARTICLE_ATTRIBUTE_IN_LIGHT] = pc_floats_at(offsetof(pc_particle_quad, light), 4);
    desc->streams[0] = (pc_vertex_stream){sizeof(pc_particle_quad), true};
    desc->depth_compare = PC_COMPARE_LESS;
    desc->blend = pc_blend_over();
}

bool pc_upload_particles(const pc_picture *picture, const pc_particle_batch *batch, pc_draw *draw, pc_error *err) {
    const uint64_t features = pc_feature(PC_PARTICLE_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine));
    const pc_quad_instances instances = {{&pc_particle_shader, features, 0, describe},
                                         &picture->painter->particles,
                                         batch->quads,
                                         batch->count,
                                         sizeof *batch->quads};
    return pc_upload_quads(picture, &instances, draw, err);
}
