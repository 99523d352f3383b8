// Usage: draw SCENE OUT.png. A user's program, which draws a small picture.
#include <petrichor/petrichor.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    pc_engine_desc setup = pc_engine_defaults();
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = argv[1];
    desc.width = 160;
    desc.height = 90;
    pc_engine *engine = NULL;
    pc_scene_file file = {0};
    pc_image picture = {0};
    pc_error err = {0};
    bool ok = pc_engine_create(&setup, &engine, &err) && pc_scene_file_load(engine, &desc, &file, &err)
              && pc_scene_file_render(engine, file, &picture, &err)
              && pc_image_save_png(engine, picture, argv[2], &err);
    if (!ok) fprintf(stderr, "%s\n", err.message);
    pc_engine_destroy(engine);
    return ok ? 0 : 1;
}
