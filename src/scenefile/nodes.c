// The nodes and the view of a 3D scene.
#include "base/scalar.h"
#include "scenefile/animation.h"
#include "side/fields.h"

typedef struct pose {
    pc_vec3 position, rotation, scale; // The rotation is in degrees.
} pose;

typedef struct node_light {
    bool enabled;
    pc_light_desc desc;
} node_light;

typedef struct node_camera {
    bool enabled;
    pc_camera_desc desc;
} node_camera;

typedef struct node_desc {
    pose at; // First, so that a node can share the rows of an instance.
    const char *name;
    bool visible;
    pc_mesh shape;
    pc_material material;
    pc_model model;
    node_light light;
    node_camera camera;
    pc_node_animation animation;
} node_desc;

#define POSE_ROWS(outer)                                                                 \
    PC_INNER_ROW(outer, position, VEC3, -PC_FAR, PC_FAR, "m", "In the parent's space."), \
        PC_INNER_ROW(outer, rotation, VEC3, -PC_FAR, PC_FAR, "degrees",                  \
                     "About Z, then X, then Y: roll, pitch and yaw."),                   \
        PC_INNER_ROW(outer, scale, VEC3, -PC_FAR, PC_FAR, "", "Before the rotation. A negative one mirrors.")

static const char *const projections[] = {"perspective", "orthographic", NULL};
#define LENS_ROWS(outer)                                                                                        \
    PC_INNER_ROW(outer, projection, CHOICE, 0, 1, "", "How depth is flattened.", .choices = projections),       \
        PC_INNER_ROW(outer, vertical_fov, ANGLE, 0.01, 179, "degrees", "Of a perspective view."),               \
        PC_INNER_ROW(outer, height, NUMBER, 1e-6, PC_FAR, "m", "Of an orthographic view."),                     \
        PC_INNER_ROW(outer, fit_depth, FLAG, 0, 1, "", "Puts the near and far planes around what is in view."), \
        PC_INNER_ROW(outer, near_distance, NUMBER, -PC_FAR, PC_FAR, "m", "Without `fit_depth`."),               \
        PC_INNER_ROW(outer, far_distance, NUMBER, -PC_FAR, INFINITY, "m", "Without `fit_depth`.")

#define PC_FIELD_OWNER node_light
static const char *const light_kinds[] = {"directional", "point", "spot", NULL};
static const pc_field light_rows[] = {
    PC_FLAG_ROW(enabled, "Whether it shines."),
    PC_INNER_ROW(desc., kind, CHOICE, 0, PC_LIGHT_SPOT, "", "Those with a direction shine along the node's -Z.",
                 .choices = light_kinds),
    PC_INNER_ROW(desc., color, RGB, 0, PC_BRIGHT, "", "Of its light."),
    PC_INNER_ROW(desc., intensity, NUMBER, 0, PC_BRIGHT, "",
                 "Lux for a directional light, and candela for the others."),
    PC_INNER_ROW(desc., range, NUMBER, 1e-6, INFINITY, "m", "Where it has faded to nothing."),
    PC_INNER_ROW(desc., inner_angle, ANGLE, 0, 90, "degrees", "From a spot's axis to where it starts to fade."),
    PC_INNER_ROW(desc., outer_angle, ANGLE, 0, 90, "degrees", "From a spot's axis to its edge."),
};
static const pc_field_table light_fields = PC_TABLE("light", light_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER node_camera
static const pc_field camera_rows[] = {PC_FLAG_ROW(enabled, "Whether the node has it."), LENS_ROWS(desc.)};
static const pc_field_table camera_fields = PC_TABLE("camera", camera_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pose
static const pc_field instance_rows[] = {POSE_ROWS()};
static const pc_field_table instance_fields = PC_TABLE("instance", instance_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER node_desc
static const pc_field node_rows[] = {
    PC_TEXT_ROW(name, "What paths find it by. It need not be unique.", .fixed = true),
    POSE_ROWS(at.),
    PC_FLAG_ROW(visible, "Hiding it hides its light and all under it."),
    PC_HANDLE_ROW(shape, "shapes", "What it shows."),
    PC_HANDLE_ROW(material, "materials", "Of the shape."),
    PC_HANDLE_ROW(model, "models", "A copy of it goes under the node.", .fixed = true),
    PC_TABLE_ROW(light, light_fields, "A light at its origin.", .role = true),
    PC_TABLE_ROW(camera, camera_fields, "A camera that looks along its -Z.", .role = true),
    PC_TABLE_ROW(animation, pc_node_animation_fields, "The clip that its model plays.", .role = true),
};
static const pc_field_table node_fields = PC_TABLE("node", node_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_camera_desc
static const pc_field lens_rows[] = {LENS_ROWS()};
static const pc_field_table lens_fields = PC_TABLE("lens", lens_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_view_desc
static const char *const viewpoints[] = {"frame", "look_at", "node", NULL};
static const char *const backgrounds[] = {"backdrop", "color", "environment", "transparent", NULL};
static const pc_field view_rows[] = {
    PC_ROW(width, WHOLE, 1, 16384, "pixels", "Of a still.", .fixed = true),
    PC_ROW(height, WHOLE, 1, 16384, "pixels", "Of a still.", .fixed = true),
    PC_CHOICE_ROW(viewpoint, viewpoints, "`frame` keeps the direction from `position` to `target` and fits the scene."),
    PC_ROW(position, VEC3, -PC_FAR, PC_FAR, "m", "Where the camera stands."),
    PC_ROW(target, VEC3, -PC_FAR, PC_FAR, "m", "What it looks at."),
    PC_ROW(up, VEC3, -PC_FAR, PC_FAR, "", "The direction that is up in the picture."),
    PC_ROW(margin, NUMBER, 0, 0.9, "", "The share of the picture that framing leaves clear."),
    PC_HANDLE_ROW(node, "nodes", "What the viewpoint `node` looks from, through its camera if it has one."),
    PC_TABLE_ROW(camera, lens_fields, "The lens."),
    PC_HANDLE_ROW(environment, "environments", "Without one, the built-in studio."),
    PC_ROW(environment_intensity, NUMBER, 0, PC_BRIGHT, "", "Multiplies its light."),
    PC_ROW(environment_rotation, ANGLE, -PC_FAR, PC_FAR, "degrees", "Turns it about +Y."),
    PC_CHOICE_ROW(background, backgrounds, "What shows behind everything."),
    PC_ROW(background_color, RGB, 0, 1, "", "Of a backdrop or a plain background."),
    PC_ROW(exposure, NUMBER, -64, 64, "stops", "Brightens or darkens the picture."),
    PC_CHOICE_ROW(tonemap, pc_tonemap_names, "How unbounded light is fitted to a display."),
    PC_ROW(bloom, NUMBER, 0, 1, "", "The share of light that spreads around bright things."),
    PC_FLAG_ROW(plain, "Leaves out all effects beyond direct and environment light."),
    PC_ROW(samples, WHOLE, 1, 256, "", "Frames that a still averages for each pixel."),
    PC_FLAG_ROW(antialias, "Whether a live frame has its edges smoothed."),
};
static const pc_field_table view_fields = PC_TABLE("view", view_rows);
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
                                     .visible = true,
                                     .light.desc = pc_light_defaults(),
                                     .camera.desc = pc_camera_defaults(),
                                     .animation = pc_node_animation_defaults()};
    pose_defaults(desc);
}

static bool set_node(pc_script *script, pc_object *object, pc_error *err) {
    const node_desc *desc = object->desc;
    pc_engine *engine = script->engine;
    pc_node node = object->made.node;
    return pc_node_set_light(engine, node, desc->light.enabled ? &desc->light.desc : NULL, err)
           && pc_node_set_camera(engine, node, desc->camera.enabled ? &desc->camera.desc : NULL, err)
           && pc_node_set_parts(engine, node, &(pc_part){desc->shape, desc->material}, desc->shape.generation != 0, err)
           && pc_node_set_transform(engine, node, transform_of(&desc->at), err)
           && pc_node_set_visible(engine, node, desc->visible, err);
}

static bool push_node(pc_script *script, pc_object *object, pc_error *err) {
    return pc_actor_update(script, object, &((node_desc *)object->desc)->animation, err)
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

static bool create_node(pc_script *script, pc_object *object, pc_error *err) {
    node_desc *desc = object->desc;
    pc_engine *engine = script->engine;
    pc_node *node = &object->made.node, copy = {0};
    pc_node_desc bare = pc_node_defaults();
    bare.name = desc->name;
    if (object->parent != PC_NO_OBJECT) bare.parent = script->objects.items[object->parent].made.node;
    script->info.item_count++;
    script->info.light_count += desc->light.enabled;
    bool made = script->info.kind == PC_SCENE_FILE_MODEL ? pc_scene_root(engine, script->info.scene, node, err)
                                                         : pc_node_create(engine, script->info.scene, &bare, node, err);
    if (!made || !set_node(script, object, err) || !add_instances(script, object, err)) return false;
    if (script->info.kind == PC_SCENE_FILE_MODEL) copy = *node;
    return (!desc->model.generation
            || (pc_model_place(engine, desc->model, script->info.scene, &copy, err)
                && pc_node_set_parent(engine, copy, *node, err)))
           && pc_actor_add(script, object, &desc->animation, copy, err);
}

static const pc_section node_section = {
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

// A model has brought its own scene.
static bool create_scene(pc_script *script, pc_object *object, pc_error *err) {
    (void)object;
    return script->info.kind == PC_SCENE_FILE_MODEL || pc_scene_create(script->engine, &script->info.scene, err);
}

static const pc_field_table no_fields = {"scene", view_rows, 0};
static const pc_section scene_section = {"scene", "", PC_LAYOUT_TOP, &no_fields, 1, .create = create_scene};

static void view_defaults(void *desc) { *(pc_view_desc *)desc = pc_view_defaults(); }

static bool check_view(pc_script *script, pc_object *object, pc_error *err) {
    (void)script;
    const pc_view_desc *view = object->desc;
    pc_vec3 from = view->position, to = view->target;
    if (view->viewpoint == PC_VIEWPOINT_NODE)
        return view->node.generation
               || pc_fail(err, PC_ERROR_FORMAT, "the viewpoint is \"node\", but \"node\" is missing");
    return from.x != to.x || from.y != to.y || from.z != to.z
           || pc_fail(err, PC_ERROR_FORMAT, "position and target are the same point");
}

static bool create_view(pc_script *script, pc_object *object, pc_error *err) {
    pc_view_desc *view = script->info.view = object->desc;
    script->own_height = view->height;
    if (script->width) view->width = script->width, view->height = script->height;
    return check_view(script, object, err);
}

static const pc_section view_section = {
    "view",
    "The camera, the light of the environment, and how the picture is drawn.",
    PC_LAYOUT_SINGLE,
    &view_fields,
    sizeof(pc_view_desc),
    .defaults = view_defaults,
    .create = create_view,
    .push = check_view,
};

static const pc_section *const sections[] = {
    &pc_texture_section, &pc_font_section,    &pc_environment_section, &pc_material_section,
    &pc_shape_section,   &pc_model_section,   &scene_section,          &node_section,
    &view_section,       &pc_overlay_section, &pc_slider_section,      NULL,
};
const pc_format_kind pc_3d_format = {"3d", sections};
