// A turning ring with a caption, in a web page's canvas. `make web` builds it with Emscripten; docs/web.md says how.
#include <petrichor/petrichor.h>

#include <emscripten/html5.h>
#include <math.h>
#include <stdio.h>

typedef struct demo {
    pc_engine *engine;
    pc_scene scene;
    pc_view_desc view;
    pc_texture target;
} demo;

static bool start(demo *self, pc_error *err) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pc_backend_gl(); // WebGL2, in the element whose id is "canvas".
    int width = 0, height = 0;
    emscripten_get_canvas_element_size("#canvas", &width, &height);

    pc_shape ring = pc_shape_torus(0.5f, 0.2f);
    pc_material_desc gold = pc_material_defaults();
    gold.base_color = (pc_rgb){1, 0.77f, 0.34f};
    gold.metallic = 1;
    gold.roughness = 0.25f;
    pc_node_desc node = pc_node_defaults();

    self->view = pc_view_defaults();
    return pc_engine_create(&setup, &self->engine, err) && pc_scene_create(self->engine, &self->scene, err)
           && pc_mesh_from_shape(self->engine, &ring, &node.mesh, err)
           && pc_material_create(self->engine, &gold, &node.material, err)
           && pc_node_create(self->engine, self->scene, &node, &(pc_node){0}, err)
           && pc_texture_create_target(self->engine, width, height, PC_PIXEL_SRGB8, &self->target, err);
}

static bool draw(demo *self, float seconds, pc_error *err) {
    self->view.position = (pc_vec3){sinf(seconds / 2), 0.8f, cosf(seconds / 2)};
    pc_overlay_item caption = pc_overlay_item_defaults();
    caption.text = "Petrichor, in a browser";
    caption.offset = (pc_vec2){12, 12};
    pc_overlay_desc overlay = pc_overlay_defaults();
    overlay.target = self->target;
    overlay.items = &caption;
    overlay.item_count = 1;
    pc_gl_show_desc show = pc_gl_show_defaults();
    show.target = self->target;

    pc_frame_begin(self->engine);
    return pc_frame_add_view(self->engine, self->scene, &self->view, self->target, err)
           && pc_frame_add_overlay(self->engine, &overlay, err) && pc_frame_end(self->engine, err)
           && pc_gl_show(self->engine, &show, err);
}

// The browser calls this for each frame, for as long as it returns true.
static EM_BOOL on_frame(double milliseconds, void *user) {
    demo *self = user;
    pc_error err;
    bool can_draw;
    if (pc_gl_recover(self->engine, &can_draw, &err) && (!can_draw || draw(self, (float)(milliseconds / 1000), &err)))
        return true;
    fprintf(stderr, "in_browser: %s\n", err.message);
    return err.code == PC_ERROR_DEVICE; // The context may have gone in the middle of the frame.
}

int main(void) {
    static demo self; // It outlives main().
    pc_error err;
    if (!start(&self, &err)) {
        fprintf(stderr, "in_browser: %s\n", err.message);
        return 1;
    }
    emscripten_request_animation_frame_loop(on_frame, &self);
    return 0;
}
