// Falling drops. Each size in each layer has an endless lattice, which falls at its speed and drifts with the mean
// wind. A cell's drops come from its place in the lattice, so they depend on no camera and on no earlier frame.
#include "render/air/air.h"

#include "render/renderer.h"
#include "weather/rain.h"

typedef struct lattice {
    const pc_shower *shower;
    const pc_shower_layer *layer;
    const pc_drop_class *size;
    float drops_a_cell;
    float margin;     // A drop that is this far outside the view may yet show in it.
    float life, turn; // In seconds; and how far time is through one, from 0 to 1.
} lattice;

static const float MAX_SWERVE = 0.5f; // In cells.

static bool is_in_view(const lattice *l, pc_vec3 point, float margin) {
    const float depth = -pc_vec3_dot(point, l->shower->shot->eye.back);
    bool is_inside = depth > l->layer->near - margin && depth < l->layer->far + margin;
    for (int i = 0; i < 4; i++) is_inside &= pc_plane_distance(l->shower->sides[i], point) > -margin;
    return is_inside;
}

// Gusts travel with the mean wind, as the lattice does, so a drop stays in its gust and would leave its cell for good.
// It fades out before that, and starts again. `age` is the share of that life that has passed.
static bool add_drop(const lattice *l, pc_vec3 place, float age, float share, pc_error *err) {
    const float fading_share = 0.15f, most = MAX_SWERVE * l->layer->cell;
    const pc_wind_field *wind = &l->shower->wind;
    const float speed = pc_wind_speed(wind, (pc_vec2){place.x, place.z});
    const float swerve = pc_clamp((speed - wind->speed) * l->life / 2, -most, most) * (2 * age - 1);
    const pc_drop drop = {{place.x + wind->direction.x * swerve, place.y, place.z + wind->direction.y * swerve},
                          {wind->direction.x * speed, -l->size->fall_speed, wind->direction.y * speed},
                          l->size->diameter};
    if (!is_in_view(l, drop.position, l->margin)) return true;
    share *= pc_min(pc_min(age, 1 - age) / fading_share, 1);
    pc_engine *engine = l->shower->shot->engine;
    return pc_array_push(&engine->context.allocator, &engine->renderer->streak_list,
                         pc_streak_of(l->shower, l->layer, &drop, share), err);
}

// A drop fades in as the count rises past its own threshold, so that a change of rate or lens moves none.
static bool fill_cell(const lattice *l, pc_vec3 corner, uint64_t key, pc_error *err) {
    const float cell = l->layer->cell, margin = l->margin + MAX_SWERVE * cell, sharpness = 8;
    pc_random random = {key};
    const float count = l->drops_a_cell - pc_random_between(&random, 0, 1);
    for (uint32_t i = 0; (float)i < count; i++) {
        const uint64_t bits = pc_random_bits(&random);
        float shares[4];
        for (int part = 0; part < 4; part++) shares[part] = (float)(uint16_t)(bits >> 16 * part) * 0x1p-16f;
        const pc_vec3 place = pc_vec3_add(corner, pc_vec3_scale((pc_vec3){shares[0], shares[1], shares[2]}, cell));
        const float turns = shares[3] + l->turn, age = turns < 1 ? turns : turns - 1;
        if (is_in_view(l, place, margin) && !add_drop(l, place, age, pc_min((count - (float)i) * sharpness, 1), err))
            return false;
    }
    return true;
}

// `eye` is its place in the lattice.
static bool fill_lattice(const lattice *l, const double eye[3], uint64_t key, pc_error *err) {
    const float half_diagonal = 0.87f, cell = l->layer->cell, margin = l->margin + MAX_SWERVE * cell;
    const pc_bounds box = l->layer->box;
    const float low[3] = {box.min.x, box.min.y, box.min.z}, high[3] = {box.max.x, box.max.y, box.max.z};
    int64_t first[3], last[3];
    for (int i = 0; i < 3; i++) {
        first[i] = (int64_t)floor((eye[i] + low[i] - margin) / cell);
        last[i] = (int64_t)floor((eye[i] + high[i] + margin) / cell);
    }
    for (int64_t z = first[2]; z <= last[2]; z++)
        for (int64_t y = first[1]; y <= last[1]; y++)
            for (int64_t x = first[0]; x <= last[0]; x++) {
                const pc_vec3 corner = {(float)((double)x * cell - eye[0]), (float)((double)y * cell - eye[1]),
                                        (float)((double)z * cell - eye[2])};
                const pc_vec3 middle = pc_vec3_add(corner, (pc_vec3){cell / 2, cell / 2, cell / 2});
                if (is_in_view(l, middle, margin + half_diagonal * cell)
                    && !fill_cell(l, corner, pc_cell_key(pc_cell_key(pc_cell_key(key, z), y), x), err))
                    return false;
            }
    return true;
}

static lattice lattice_of(const pc_shower *shower, const pc_shower_layer *layer, const pc_drop_class *size) {
    const float cells_a_life = 3;
    const pc_view_desc *view = &shower->shot->view;
    const float cell = layer->cell, life = cells_a_life * cell / size->fall_speed;
    const float speed = pc_vec3_length((pc_vec3){shower->wind.speed, size->fall_speed, 0});
    return (lattice){shower,
                     layer,
                     size,
                     .drops_a_cell = layer->count * size->share * cell * cell * cell / layer->volume,
                     .margin = pc_min(speed * view->shutter, cell),
                     .life = life,
                     .turn = (float)(view->time / life - floor(view->time / life))};
}

bool pc_list_drops(const pc_shower *shower, pc_error *err) {
    const double time = shower->shot->view.time;
    double drift[2];
    pc_scene_drift(shower->shot->scene, time, drift);
    for (uint32_t i = shower->layer_count; i-- > 0;)
        for (int size = 0; size < PC_DROP_CLASSES; size++) {
            const lattice l = lattice_of(shower, &shower->layers[i], &shower->classes[size]);
            const double eye[3] = {shower->eye[0] - drift[0], shower->eye[1] + l.size->fall_speed * time,
                                   shower->eye[2] - drift[1]};
            if (!fill_lattice(&l, eye, pc_cell_key(pc_cell_key(PC_SCENE_SEED, ilogbf(l.layer->cell)), size), err))
                return false;
        }
    return true;
}
