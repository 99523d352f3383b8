// Draws a lit sphere into a PNG file, with no window and no GPU.
#include <petrichor/petrichor.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: minimal OUT.png\n");
        return 2;
    }
    pc_engine_desc setup = pc_engine_defaults(); // The software rasteriser, on every core.
    pc_shape sphere = pc_shape_sphere(0.5f);
    pc_material_desc paint = pc_material_defaults();
    paint.base_color = pc_rgb_from_hex(0xd9472b);
    paint.roughness = 0.25f;
    pc_node_desc ball = pc_node_defaults();
    pc_view_desc view = pc_view_defaults(); // Studio light, with the whole scene in frame.
    view.width = view.height = 512;

    pc_engine *engine = NULL;
    pc_scene scene = {0};
    pc_node node = {0};
    pc_image image = {0};
    pc_error err = {0};
    // clang-format off
    bool ok = pc_engine_create(&setup, &engine, &err)
           && pc_scene_create(engine, &scene, &err)
           && pc_mesh_from_shape(engine, &sphere, &ball.mesh, &err)
           && pc_material_create(engine, &paint, &ball.material, &err)
           && pc_node_create(engine, scene, &ball, &node, &err)
           && pc_scene_render(engine, scene, &view, &image, &err)
           && pc_image_save_png(engine, image, argv[1], &err);
    // clang-format on
    if (!ok) fprintf(stderr, "minimal: %s\n", err.message);
    pc_engine_destroy(engine); // Frees all that it made.
    return ok ? 0 : 1;
}
