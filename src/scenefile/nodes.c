// The nodes of a 3D scene.
#include "base/scalar.h"
#include "scenefile/animation.h"
#include "scenefile/roles.h"
#include "scenefile/terrain.h"

typedef struct pose {
    pc_vec3 position, rotation, scale; // The rotation is in degrees.
} pose;

typedef struct node_desc {
    pose at; // First, so that a node can share the rows of an instance.
    const char *name, *variant;
    bool visible, casts_shadow, in_inset;
    uint32_t layer_bits;
    pc_mesh shape;
    pc_material material;
    pc_model model;
    pc_node_light light;
    pc_node_camera camera;
    pc_node_probe probe;
    pc_node_terrain terrain;
    pc_node_water water;
    pc_node_animation animation;
} node_desc;

#define POSE_ROWS(outer)                                                                 \
    PC_INNER_ROW(outer, position, VEC3, -PC_FAR, PC_FAR, "m", "In the parent's space."), \
        PC_INNER_ROW(outer, rotation, VEC3, -PC_FAR, PC_FAR, "degrees",                  \
                     "About Z, then X, then Y: roll, pitch and yaw."),                   \
        PC_INNER_ROW(outer, scale, VEC3, -PC_FAR, PC_FAR, "", "Before the rotation. A negative one mirrors.")

#define PC_FIELD_OWNER pose
static const pc_field instance_rows[] = {POSE_ROWS()};
static const pc_field_table instance_fields = PC_TABLE("instance", instance_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER node_desc
static const pc_field node_rows[] = {
    PC_TEXT_ROW(name, "What paths find it by. It need not be unique.", .fixed = true),
    POSE_ROWS(at.),
    PC_FLAG_ROW(visible, "Hiding it hides its light and all under it."),
    PC_FLAG_ROW(casts_shadow, "Turning it off stops the shadows of all under it too."),
    PC_ROW(layer_bits, WHOLE, 0, UINT32_MAX, "", "The layers that it and all under it are in, for the view's x-ray."),
    PC_FLAG_ROW(in_inset, "It and all under it are in the inset's scene. Only a node with no parent may say so.",
                .fixed = true),
    PC_HANDLE_ROW(shape, "shapes", "What it shows."),
    PC_HANDLE_ROW(material, "materials", "Of the shape."),
    PC_HANDLE_ROW(model, "models", "A copy of it goes under the node.", .fixed = true),
    PC_TEXT_ROW(variant, "The set of materials that its model shows, if not the usual one.", .fixed = true),
    PC_TABLE_ROW(light, pc_node_light_fields, "A light at its origin.", .role = true),
    PC_TABLE_ROW(camera, pc_node_camera_fields, "A camera that looks along its -Z.", .role = true),
    PC_TABLE_ROW(probe, pc_node_probe_fields, "A reflection probe at its origin.", .role = true),
    PC_TABLE_ROW(terrain, pc_node_terrain_fields, "Land, with its middle at the node's origin.", .role = true),
    PC_TABLE_ROW(water, pc_node_water_fields, "A pond or a lake, with its middle at the node's origin.", .role = true),
    PC_TABLE_ROW(animation, pc_node_animation_fields, "The clip that its model plays.", .role = true),
};
static const pc_field_table node_fields = PC_TABLE("node", node_rows);
#undef PC_FIELD_OWNER

static void pose_defaults(void *desc) { *(pose *)desc = (pose){.scale = {1, 1, 1}}; }

static pc_transform transform_of(const pose *at) {
    const float radians = PC_PI / 180;
    pc_quat roll = pc_quat_from_axis_angle((pc_vec3){0, 0, 1}, at->rotation.z * radians);
    pc_quat pitch = pc_quat_from_axis_angle((pc_vec3){1, 0, 0}, at->rotation.x * radians);
    pc_quat yaw = pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, at->rotation.y * radians);
    return (pc_transform){at->position, pc_quat_multiply(yaw, pc_quat_multiply(pitch, roll)), at->scale};
}

static const pc_section instance_section = {
    "instances",    "Draws the node's shape once for each, as one batch.",
    PC_LAYOUT_LIST, &instance_fields,
    sizeof(pose),   .defaults = pose_defaults,
};

static void node_defaults(void *desc) {
    *(node_desc *)desc = (node_desc){.name = "",
                                     .variant = "",
                                     .visible = true,
                                     .casts_shadow = true,
                                     .light.desc = pc_light_defaults(),
                                     .camera.desc = pc_camera_defaults(),
                                     .probe.desc = pc_probe_defaults(),
                                     .terrain = pc_node_terrain_defaults(),
                                     .water.desc = pc_water_defaults(),
                                     .animation = pc_node_animation_defaults()};
    pose_defaults(desc);
}

static bool set_node(pc_script *script, pc_object *object, pc_error *err) {
    const node_desc *desc = object->desc;
    pc_engine *engine = script->engine;
    pc_node node = object->made.node;
    return pc_node_set_light(engine, node, desc->light.enabled ? &desc->light.desc : NULL, err)
           && pc_node_set_camera(engine, node, desc->camera.enabled ? &desc->camera.desc : NULL, err)
           && pc_node_set_probe(engine, node, desc->probe.enabled ? &desc->probe.desc : NULL, err)
           && pc_node_set_water(engine, node, desc->water.enabled ? &desc->water.desc : NULL, err)
           && pc_node_set_parts(engine, node, &(pc_part){desc->shape, desc->material}, desc->shape.generation != 0, err)
           && pc_node_set_transform(engine, node, transform_of(&desc->at), err)
           && pc_node_set_casts_shadow(engine, node, desc->casts_shadow, err)
           && pc_node_set_layers(engine, node, desc->layer_bits, err)
           && pc_node_set_visible(engine, node, desc->visible, err);
}

static bool push_node(pc_script *script, pc_object *object, pc_error *err) {
    return pc_actor_update(script, object, &((node_desc *)object->desc)->animation, err)
           && pc_node_terrain_push(script, object->made.node, &((node_desc *)object->desc)->terrain, err)
           && set_node(script, object, err);
}

static bool add_instances(pc_script *script, const pc_object *object, pc_error *err) {
    const pc_object *objects = script->objects.items;
    PC_ARRAY(pc_mat4) matrices = {0};
    bool ok = true;
    for (const pc_object *child = object + 1; ok && child < objects + object->end; child = objects + child->end)
        if (child->section == &instance_section)
            ok = pc_array_push(script->allocator, &matrices, pc_transform_matrix(transform_of(child->desc)), err);
    if (ok && matrices.count && !((const node_desc *)object->desc)->shape.generation)
        ok = pc_fail(err, PC_ERROR_FORMAT, "it has instances, but no shape");
    ok = ok && pc_node_set_instances(script->engine, object->made.node, matrices.items, (uint32_t)matrices.count, err);
    pc_release(script->allocator, matrices.items);
    return ok;
}

static bool choose_scene(pc_script *script, pc_object *object, pc_scene *out, pc_error *err) {
    node_desc *desc = object->desc;
    if (object->parent != PC_NO_OBJECT) {
        bool inherited = ((const node_desc *)script->objects.items[object->parent].desc)->in_inset;
        if (desc->in_inset && !inherited)
            return pc_fail(err, PC_ERROR_FORMAT, "it is in the inset, and its parent is not");
        desc->in_inset = inherited;
    }
    if (desc->in_inset && !script->inset_scene.generation
        && !pc_scene_create(script->engine, &script->inset_scene, err))
        return false;
    *out = desc->in_inset ? script->inset_scene : script->info.scene;
    return true;
}

static bool choose_variant(pc_script *script, pc_node copy, const char *variant, pc_error *err) {
    return copy.generation ? pc_model_set_variant(script->engine, copy, variant, err)
                           : pc_fail(err, PC_ERROR_FORMAT, "it has a variant, but no model");
}

static bool create_node(pc_script *script, pc_object *object, pc_error *err) {
    node_desc *desc = object->desc;
    pc_engine *engine = script->engine;
    pc_node *node = &object->made.node, copy = {0};
    pc_node_desc bare = pc_node_defaults();
    bare.name = desc->name;
    if (object->parent != PC_NO_OBJECT) bare.parent = script->objects.items[object->parent].made.node;
    pc_scene scene;
    if (!choose_scene(script, object, &scene, err)) return false;
    script->info.item_count++;
    script->info.light_count += desc->light.enabled;
    bool made = script->info.kind == PC_SCENE_FILE_MODEL ? pc_scene_root(engine, scene, node, err)
                                                         : pc_node_create(engine, scene, &bare, node, err);
    if (!made || !set_node(script, object, err) || !add_instances(script, object, err)) return false;
    if (!pc_node_terrain_create(script, *node, &desc->terrain, err)) return false;
    if (script->info.kind == PC_SCENE_FILE_MODEL) copy = *node;
    return (!desc->model.generation
            || (pc_model_place(engine, desc->model, scene, &copy, err) && pc_node_set_parent(engine, copy, *node, err)))
           && (!*desc->variant || choose_variant(script, copy, desc->variant, err))
           && pc_actor_add(script, object, &desc->animation, copy, err);
}

const pc_section pc_node_section = {
    "nodes",
    "What stands in the scene.",
    PC_LAYOUT_TREE,
    &node_fields,
    sizeof(node_desc),
    {&instance_section, &pc_layer_section, &pc_morph_section},
    .defaults = node_defaults,
    .create = create_node,
    .push = push_node,
};
