#include "scenefile/animation.h"

#define CLIP_ROWS(outer)                                                                                           \
    PC_INNER_ROW(outer, clip, TEXT, 0, 0, "", "Its name, or its number as a string. Without one, the rest pose."), \
        PC_INNER_ROW(outer, play, CHOICE, 0, PC_PLAY_PING_PONG, "", "What it does at its end.",                    \
                     .choices = pc_play_names),                                                                    \
        PC_INNER_ROW(outer, speed, NUMBER, -1000, 1000, "",                                                        \
                     "Multiplies the scene's time. At 0, `time` alone moves it."),                                 \
        PC_INNER_ROW(outer, time, NUMBER, -PC_FAR, PC_FAR, "s", "Of the clip, added to that.")

static const pc_clip_choice NO_CLIP = {"", PC_PLAY_LOOP, .speed = 1, .found = PC_NONE};

// ---- Actors

#define PC_FIELD_OWNER pc_clip_choice
static const pc_field next_rows[] = {CLIP_ROWS()};
static const pc_field_table next_fields = PC_TABLE("next_clip", next_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_node_animation
static const char *const absent_rules[] = {"rests", "yields", NULL};
static const pc_field animation_rows[] = {
    PC_FLAG_ROW(enabled, "Without it, the model is at rest but for its layers."),
    CLIP_ROWS(first.),
    PC_TABLE_ROW(next, next_fields, "The clip to crossfade to."),
    PC_ROW(mix, NUMBER, 0, 1, "", "How far the crossfade has gone. Give it keys."),
    PC_CHOICE_ROW(absent, absent_rules,
                  "Where only one side of a blend animates a joint, the other rests or yields to it."),
};
const pc_field_table pc_node_animation_fields = PC_TABLE("animation", animation_rows);
#undef PC_FIELD_OWNER

pc_node_animation pc_node_animation_defaults(void) { return (pc_node_animation){.first = NO_CLIP, .next = NO_CLIP}; }

// Actors are added in the order of their objects.
static pc_actor *find_actor(const pc_script *script, uint32_t object) {
    for (size_t low = 0, high = script->actors.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        pc_actor *actor = &script->actors.items[middle];
        if (actor->object == object) return actor;
        if (actor->object < object)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static bool give_player(pc_script *script, pc_actor *actor, pc_error *err) {
    if (actor->player.generation) return true;
    pc_player_state state;
    if (!pc_model_player(script->engine, actor->root, &actor->player, err)
        || !pc_player_get_state(script->engine, actor->player, &state, err))
        return false;
    actor->rig = state.rig;
    return true;
}

static bool find_clip(pc_script *script, const pc_actor *actor, pc_clip_choice *choice, pc_error *err) {
    choice->found = PC_NONE;
    return !*choice->clip || pc_rig_find_clip(script->engine, actor->rig, choice->clip, &choice->found, err);
}

static uint32_t index_of(const pc_script *script, const pc_object *object) {
    return (uint32_t)(object - script->objects.items);
}

bool pc_actor_update(pc_script *script, const pc_object *node, pc_node_animation *animation, pc_error *err) {
    if (!animation->enabled) return true;
    pc_actor *actor = find_actor(script, index_of(script, node));
    if (!actor) return pc_fail(err, PC_ERROR_FORMAT, "it has an animation, but no model");
    return give_player(script, actor, err) && find_clip(script, actor, &animation->first, err)
           && find_clip(script, actor, &animation->next, err);
}

bool pc_actor_add(pc_script *script, const pc_object *node, pc_node_animation *animation, pc_node root, pc_error *err) {
    const pc_actor actor = {.object = index_of(script, node), .root = root, .animation = animation};
    return (!root.generation || pc_array_push(script->allocator, &script->actors, actor, err))
           && pc_actor_update(script, node, animation, err);
}

static pc_actor *owner_of(const pc_script *script, const pc_object *part, pc_error *err) {
    pc_actor *actor = find_actor(script, part->parent);
    if (!actor) pc_error_set(err, PC_ERROR_FORMAT, "its node has no model");
    return actor;
}

// ---- Layers

typedef struct layer_desc {
    pc_clip_choice choice;
    const char *mask;
    float weight;
    pc_mask found_mask;
} layer_desc;

#define PC_FIELD_OWNER layer_desc
static const pc_field layer_rows[] = {
    CLIP_ROWS(choice.),
    PC_TEXT_ROW(mask, "The joint that it drives, with all under it. Without one, every joint.", .fixed = true),
    PC_ROW(weight, NUMBER, 0, 1, "", "Give it keys to fade the layer."),
};
static const pc_field_table layer_fields = PC_TABLE("layer", layer_rows);
#undef PC_FIELD_OWNER

static void layer_defaults(void *desc) { *(layer_desc *)desc = (layer_desc){NO_CLIP, "", .weight = 1}; }

static bool push_layer(pc_script *script, pc_object *object, pc_error *err) {
    return find_clip(script, owner_of(script, object, NULL), &((layer_desc *)object->desc)->choice, err);
}

static bool create_layer(pc_script *script, pc_object *object, pc_error *err) {
    layer_desc *layer = object->desc;
    pc_actor *actor = owner_of(script, object, err);
    if (!actor) return false;
    if (++actor->layer_count > PC_MAX_LAYERS)
        return pc_fail(err, PC_ERROR_FORMAT, "a node may have %d layers", PC_MAX_LAYERS);
    return give_player(script, actor, err) && push_layer(script, object, err)
           && (!*layer->mask || pc_mask_from_branch(script->engine, actor->rig, layer->mask, &layer->found_mask, err));
}

const pc_section pc_layer_section = {
    "layers",
    "Each plays a further clip on some of its model's joints.",
    PC_LAYOUT_LIST,
    &layer_fields,
    sizeof(layer_desc),
    .defaults = layer_defaults,
    .create = create_layer,
    .push = push_layer,
};

// ---- Morph weights

typedef struct morph_desc {
    const char *target, *node;
    float weight;
    pc_node *found;
    size_t found_count;
} morph_desc;

#define PC_FIELD_OWNER morph_desc
static const pc_field morph_rows[] = {
    PC_TEXT_ROW(target, "The name of a morph target.", .fixed = true),
    PC_TEXT_ROW(node, "Only this node of the model, and those under it. Without one, all that have the target.",
                .fixed = true),
    PC_ROW(weight, NUMBER, -1000, 1000, "", "It replaces the rest weight, and any clip's."),
};
static const pc_field_table morph_fields = PC_TABLE("morph", morph_rows);
#undef PC_FIELD_OWNER

static void morph_defaults(void *desc) { *(morph_desc *)desc = (morph_desc){"", "", .weight = 1}; }

// Each node before those under it; {0} at the end.
static pc_node next_under(pc_engine *engine, pc_node top, pc_node node) {
    pc_node_info info;
    if (pc_node_describe(engine, node, &info, NULL) && info.first_child.generation) return info.first_child;
    for (; node.slot != top.slot && pc_node_describe(engine, node, &info, NULL); node = info.parent)
        if (info.next_sibling.generation) return info.next_sibling;
    return (pc_node){0};
}

static void find_morphing_nodes(pc_engine *engine, pc_node top, morph_desc *morph) {
    morph->found_count = 0;
    for (pc_node node = top; node.generation; node = next_under(engine, top, node)) {
        if (!pc_node_set_named_weight(engine, node, morph->target, morph->weight, NULL)) continue;
        if (morph->found) morph->found[morph->found_count] = node;
        morph->found_count++;
    }
}

static bool create_morph(pc_script *script, pc_object *object, pc_error *err) {
    morph_desc *morph = object->desc;
    pc_actor *actor = owner_of(script, object, err);
    if (!actor) return false;
    pc_node top = actor->root;
    if (*morph->node && !pc_node_find(script->engine, actor->root, morph->node, &top, err)) return false;
    find_morphing_nodes(script->engine, top, morph); // Once to count them, and once to list them.
    if (!morph->found_count)
        return pc_fail(err, PC_ERROR_FORMAT, "the model has no morph target \"%s\"; petrichor info lists them",
                       morph->target);
    morph->found = pc_arena_allocate(&script->arena, morph->found_count, sizeof *morph->found, err);
    if (morph->found) find_morphing_nodes(script->engine, top, morph);
    actor->has_morphs = true;
    return morph->found;
}

const pc_section pc_morph_section = {
    "morphs",
    "Each sets a morph weight of its model.",
    PC_LAYOUT_LIST,
    &morph_fields,
    sizeof(morph_desc),
    .defaults = morph_defaults,
    .create = create_morph,
    .push = pc_push_nothing,
};

// ---- Posing

// It stands still, so that advancing the player moves only the crossfade.
static pc_playback still_at(const pc_clip_choice *choice, double seconds) {
    static const pc_repeat repeats[] = {
        [PC_PLAY_ONCE] = PC_REPEAT_ONCE, [PC_PLAY_LOOP] = PC_REPEAT_LOOP, [PC_PLAY_PING_PONG] = PC_REPEAT_PING_PONG};
    return (pc_playback){PC_STAMP, choice->found, repeats[choice->play], .speed = 0,
                         seconds * choice->speed + choice->time};
}

static bool set_base(pc_engine *engine, const pc_actor *actor, double seconds, pc_error *err) {
    const pc_node_animation *animation = actor->animation;
    pc_playback first = still_at(animation->enabled ? &animation->first : &NO_CLIP, seconds),
                next = still_at(&animation->next, seconds);
    if (!pc_player_set_absent_rule(engine, actor->player, animation->absent, err)
        || !pc_player_play(engine, actor->player, &first, 0, err))
        return false;
    return !animation->enabled || animation->mix == 0
           || (pc_player_play(engine, actor->player, &next, 1, err)
               && pc_player_advance(engine, actor->player, animation->mix, err));
}

static bool set_player(pc_script *script, const pc_actor *actor, double seconds, pc_error *err) {
    const pc_object *objects = script->objects.items, *node = &objects[actor->object];
    uint32_t index = 0;
    for (const pc_object *part = node + 1; index < actor->layer_count; part = objects + part->end) {
        if (part->section != &pc_layer_section) continue;
        const layer_desc *desc = part->desc;
        const pc_layer layer = {PC_STAMP, still_at(&desc->choice, seconds + part->time_offset), desc->found_mask,
                                desc->weight};
        if (!pc_player_set_layer(script->engine, actor->player, index++, &layer, err)) return false;
    }
    return set_base(script->engine, actor, seconds + node->time_offset, err);
}

static bool set_morphs(pc_script *script, const pc_actor *actor, pc_error *err) {
    const pc_object *objects = script->objects.items, *node = &objects[actor->object];
    for (const pc_object *part = node + 1; part < objects + node->end; part = objects + part->end) {
        const morph_desc *morph = part->desc;
        for (size_t i = 0; part->section == &pc_morph_section && i < morph->found_count; i++)
            if (!pc_node_set_named_weight(script->engine, morph->found[i], morph->target, morph->weight, err))
                return false;
    }
    return true;
}

bool pc_actors_pose(pc_script *script, double steps, pc_error *err) {
    if (!script->actors.count || (script->is_posed && script->posed_steps == steps)) return true;
    const pc_actor *actors = script->actors.items, *end = actors + script->actors.count;
    for (const pc_actor *actor = actors; actor < end; actor++)
        if (actor->player.generation && !set_player(script, actor, pc_seconds_of_steps(steps), err)) return false;
    if (!pc_scene_animate(script->engine, script->info.scene, 0, err)
        || (script->inset_scene.generation && !pc_scene_animate(script->engine, script->inset_scene, 0, err)))
        return false;
    for (const pc_actor *actor = actors; actor < end; actor++)
        if (actor->has_morphs && !set_morphs(script, actor, err)) return false;
    script->posed_steps = steps;
    return script->is_posed = true;
}
