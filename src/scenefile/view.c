// The view of a 3D scene.
#include "frame/post.h"
#include "render/settings.h"
#include "scenefile/roles.h"
#include "scenefile/script.h"
#include "side/fields.h"

#define PC_FIELD_OWNER pc_camera_desc
static const pc_field lens_rows[] = {PC_LENS_ROWS()};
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
    PC_ROW(anisotropy, WHOLE, 1, 16, "", "Taps for maps that are trilinear and ask for no more than 1."),
    PC_ROW(detail_pixels, NUMBER, 0, PC_FAR, "pixels",
           "How far a level of detail may stray. At 0 there are no levels."),
    PC_ROW(tile_size, WHOLE, 64, 16384, "pixels", "A still with more pixels than its square is drawn in tiles."),
    PC_TABLE_ROW(ambient, pc_ambient_fields, "Even light from above and from below."),
    PC_TABLE_ROW(sky, pc_sky_fields, "A sky with a sun.", .role = true),
    PC_TABLE_ROW(fog, pc_fog_fields, "Haze that thickens with distance, and towards the ground.", .role = true),
    PC_ROW(haze, NUMBER, 0, 1, "", "Gives lights their halos and beams, with or without rain."),
    PC_FLAG_ROW(rain, "Whether falling drops and their bursts are drawn."),
    PC_ROW(shutter, NUMBER, 0, 1, "s", "How much of its fall a streak of rain shows."),
    PC_ROW(rain_haze, NUMBER, 0, 100, "", "Multiplies the haze that rain makes, in the distance and round lamps."),
    PC_TABLE_ROW(shadows, pc_shadow_fields, "How lights cast shadows.", .role = true),
    PC_TABLE_ROW(occlusion, pc_occlusion_fields, "Dims the light of the surroundings where they are hidden.",
                 .role = true),
    PC_TABLE_ROW(reflections, pc_screen_reflection_fields, "Smooth surfaces mirror what the picture shows.",
                 .role = true),
    PC_FLAG_ROW(probes, "Whether reflection probes are captured and read."),
    PC_TABLE_ROW(post, pc_post_fields, "Grading, the lens's effects and auto exposure."),
    PC_TABLE_ROW(xray, pc_xray_fields, "Shows marked nodes through what hides them."),
    PC_FLAG_ROW(shows_bounds, "Draws the box by which each node is culled."),
};
static const pc_field_table view_fields = PC_TABLE("view", view_rows);
#undef PC_FIELD_OWNER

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
    pc_script_size_view(script, &view->width, &view->height);
    return check_view(script, object, err);
}

const pc_section pc_view_section = {
    "view",
    "The camera, the light of the environment, and how the picture is drawn.",
    PC_LAYOUT_SINGLE,
    &view_fields,
    sizeof(pc_view_desc),
    .defaults = view_defaults,
    .create = create_view,
    .push = check_view,
};

// ---- The inset

typedef struct inset_desc {
    pc_vec2 min, max;
    pc_view_desc view;
} inset_desc;

#define PC_FIELD_OWNER inset_desc
static const pc_field inset_rows[] = {
    PC_ROW(min, VEC2, 0, 1, "", "Its top left corner, from 0, 0 at the picture's to 1, 1."),
    PC_ROW(max, VEC2, 0, 1, "", "Its bottom right corner."),
    PC_TABLE_ROW(view, view_fields,
                 "Its own camera and light. The background is transparent unless it says otherwise."),
};
static const pc_field_table inset_fields = PC_TABLE("inset", inset_rows);
#undef PC_FIELD_OWNER

static void inset_defaults(void *desc) {
    inset_desc *inset = desc;
    *inset = (inset_desc){.max = {1, 1}, .view = pc_view_defaults()};
    inset->view.background = PC_BACKGROUND_TRANSPARENT;
}

static bool push_inset(pc_script *script, pc_object *object, pc_error *err) {
    (void)err;
    inset_desc *inset = object->desc;
    script->inset_view = &inset->view;
    script->info.view->inset = (pc_inset){script->inset_scene, &inset->view, inset->min, inset->max};
    return true;
}

const pc_section pc_inset_section = {
    "inset",
    "A second scene over the first, made of the nodes that have `in_inset`.",
    PC_LAYOUT_SINGLE,
    &inset_fields,
    sizeof(inset_desc),
    .defaults = inset_defaults,
    .create = push_inset,
    .push = push_inset,
};
