// Players that drive nodes. Jobs work out each pose and its matrices, and only read the nodes. The caller's thread then
// copies in what has changed, in a fixed order, so players may share nodes.
#include "animation/player.h"
#include "scene/scene.h"
#include "scene/world.h"

#include <petrichor/pose.h>

#include <string.h>

enum { DRIVERS_PER_JOB = 8 };

// A joint's hold on its node.
typedef struct joint_link {
    pc_node handle;
    pc_channels held; // What the last pose animated.
    // The rest is left by the job.
    pc_channels written;  // What is animated now, and what has stopped and so returns to rest.
    bool moves;           // `transform` and `local` hold something new.
    pc_node_record *node; // NULL if there is nothing to write.
    pc_transform transform;
    pc_mat4 local;
} joint_link;

typedef struct driver {
    pc_player player;
    joint_link *links; // One for each joint. NULL if nothing drives the scene from this slot.
} driver;

typedef struct pc_drivers {
    PC_ARRAY(driver) by_slot; // Of their players.
} pc_drivers;

static void release_driver(pc_engine *engine, driver *d) {
    pc_release(&engine->context.allocator, d->links);
    *d = (driver){0};
}

void pc_scene_release_drivers(pc_engine *engine, pc_scene_record *scene) {
    pc_drivers *drivers = scene->drivers;
    if (!drivers) return;
    for (size_t i = 0; i < drivers->by_slot.count; i++) release_driver(engine, &drivers->by_slot.items[i]);
    pc_release(&engine->context.allocator, drivers->by_slot.items);
    pc_release(&engine->context.allocator, drivers);
}

static void stop_driving(pc_engine *engine, pc_player player) {
    for (uint32_t slot = 0; slot < engine->world->scenes.slot_count; slot++) {
        const pc_scene_record *scene = pc_pool_at(&engine->world->scenes, slot);
        if (scene && scene->drivers && player.slot < scene->drivers->by_slot.count)
            release_driver(engine, &scene->drivers->by_slot.items[player.slot]);
    }
}

// `*out` is NULL if every joint is left out.
static bool find_common_scene(const pc_engine *engine, const pc_node *nodes, uint32_t count, pc_scene_record **out,
                              pc_error *err) {
    for (uint32_t i = 0; i < count; i++) {
        if (!nodes[i].generation) continue;
        const pc_node_record *node = pc_node_lookup(engine, nodes[i], err);
        if (!node) return pc_fail_within(err, "joint %u", i);
        if (*out && node->scene != *out)
            return pc_fail(err, PC_ERROR_ARGUMENT, "the node for joint %u is in another scene than those before it", i);
        *out = node->scene;
    }
    return true;
}

static bool make_room(const pc_allocator *allocator, pc_scene_record *scene, size_t slot, pc_error *err) {
    if (!scene->drivers) scene->drivers = pc_allocate_zeroed(allocator, 1, sizeof(pc_drivers), err);
    pc_drivers *drivers = scene->drivers;
    if (!drivers || !pc_array_reserve(allocator, &drivers->by_slot, slot + 1, err)) return false;
    while (drivers->by_slot.count <= slot) drivers->by_slot.items[drivers->by_slot.count++] = (driver){0};
    return true;
}

bool pc_player_drive(pc_engine *engine, pc_player player, const pc_node *nodes, uint32_t count, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    const pc_player_record *record = pc_player_find(engine, player, err);
    if (!record) return false;
    if (nodes && count != record->rig->desc.joint_count)
        return pc_fail(err, PC_ERROR_ARGUMENT, "%u nodes were given for a rig of %u joints", count,
                       record->rig->desc.joint_count);
    pc_scene_record *scene = NULL;
    if (nodes && !find_common_scene(engine, nodes, count, &scene, err)) return false;
    if (!scene) {
        stop_driving(engine, player);
        return true;
    }
    if (!make_room(allocator, scene, player.slot, err)) return false;
    joint_link *links = pc_allocate(allocator, count, sizeof *links, err);
    if (!links) return false;
    for (uint32_t i = 0; i < count; i++) links[i] = (joint_link){.handle = nodes[i]};
    stop_driving(engine, player);
    scene->drivers->by_slot.items[player.slot] = (driver){player, links};
    return true;
}

// ---- Each frame

static bool writes(const joint_link *link, pc_channel channel) { return link->written & pc_channel_bit(channel); }
static bool differ(const void *a, const void *b, size_t size) { return memcmp(a, b, size) != 0; }

// Puts the channels that the link writes over the node's own.
static void prepare_transform(joint_link *link, const pc_transform *posed, bool is_newly_held) {
    const pc_node_record *node = link->node;
    link->moves = false;
    if (link->written == pc_channel_bit(PC_CHANNEL_WEIGHTS)) return;
    link->transform = (pc_transform){
        (writes(link, PC_CHANNEL_TRANSLATION) ? posed : &node->transform)->translation,
        (writes(link, PC_CHANNEL_ROTATION) ? posed : &node->transform)->rotation,
        (writes(link, PC_CHANNEL_SCALE) ? posed : &node->transform)->scale,
    };
    link->moves = differ(&link->transform, &node->transform, sizeof link->transform);
    if (!link->moves && !is_newly_held) return;
    link->local = pc_transform_matrix(link->transform);
    // A node that was given by a matrix is not where its transform says.
    link->moves = link->moves || differ(&link->local, &node->local, sizeof link->local);
}

static void prepare(const pc_engine *engine, const driver *d, double seconds) {
    pc_player_record *player = d->links ? pc_player_find(engine, d->player, NULL) : NULL;
    if (!player) return;
    pc_player_step(player, seconds);
    pc_player_resolve(engine, player);
    for (uint32_t joint = 0; joint < player->rig->desc.joint_count; joint++) {
        joint_link *link = &d->links[joint];
        link->written = link->held | player->pose.animated[joint];
        link->node = link->written ? pc_node_lookup(engine, link->handle, NULL) : NULL;
        if (link->node) prepare_transform(link, &player->pose.transforms[joint], link->written != link->held);
        link->held = player->pose.animated[joint];
    }
}

typedef struct frame {
    const pc_engine *engine;
    const pc_drivers *drivers;
    double seconds;
} frame;

static void prepare_job(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const frame *f = user;
    size_t first = (size_t)index * DRIVERS_PER_JOB;
    for (size_t i = first; i < first + DRIVERS_PER_JOB && i < f->drivers->by_slot.count; i++)
        prepare(f->engine, &f->drivers->by_slot.items[i], f->seconds);
}

static bool write_weights(pc_engine *engine, pc_node node, const pc_player_record *player, uint32_t joint,
                          pc_error *err) {
    const float *posed = player->pose.weights + player->rig->first_weight[joint], *present = NULL;
    uint32_t count = 0;
    if (!pc_node_get_weights(engine, node, &present, &count, err)) return false;
    count = pc_min_u32(count, player->rig->desc.joints[joint].weight_count);
    if (!count || !differ(posed, present, count * sizeof *posed)) return true;
    return pc_node_set_weights(engine, node, posed, count, err);
}

// `prepared_at` is the scene's clock as the jobs saw it. A failure does not keep the other joints from being written.
static bool commit(pc_engine *engine, const pc_player_record *player, joint_link *links, uint64_t prepared_at,
                   pc_error *err) {
    bool ok = true;
    for (uint32_t joint = 0; joint < player->rig->desc.joint_count; joint++) {
        joint_link *link = &links[joint];
        pc_node_record *node = link->node;
        if (!node) continue;
        bool is_shared = node->changed_at > prepared_at;
        if (is_shared) prepare_transform(link, &player->pose.transforms[joint], true);
        if (link->moves) {
            node->transform = link->transform;
            node->local = link->local;
            pc_node_mark_changed(node);
        }
        if (writes(link, PC_CHANNEL_WEIGHTS) && !write_weights(engine, link->handle, player, joint, err))
            ok = pc_fail_within(err, "player %u, joint %u", player->handle.slot, joint);
    }
    return ok;
}

bool pc_scene_animate(pc_engine *engine, pc_scene scene, double seconds, pc_error *err) {
    const pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record || !pc_check_seconds(seconds, "the time to animate by", err)) return false;
    pc_drivers *drivers = record->drivers;
    if (!drivers) return true;
    frame f = {engine, drivers, seconds};
    size_t jobs = pc_round_up(drivers->by_slot.count, DRIVERS_PER_JOB) / DRIVERS_PER_JOB;
    pc_workers_run(engine->context.workers, (uint32_t)jobs, prepare_job, &f);

    uint64_t prepared_at = record->clock;
    bool ok = true;
    for (size_t i = 0; i < drivers->by_slot.count; i++) {
        driver *d = &drivers->by_slot.items[i];
        const pc_player_record *player = d->links ? pc_player_find(engine, d->player, NULL) : NULL;
        if (player)
            ok &= commit(engine, player, d->links, prepared_at, err);
        else
            release_driver(engine, d);
    }
    return ok;
}
