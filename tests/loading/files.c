#include "files.h"

#include <sys/stat.h>

const char square_obj[] = "mtllib square.mtl\nusemtl paint\n"
                          "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";

pc_bytes one_pixel(int which, uint8_t red, uint8_t green, uint8_t blue) {
    enum { HEADER_SIZE = 18 };
    static uint8_t files[2][HEADER_SIZE + 3];
    const uint8_t file[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [HEADER_SIZE] = blue, green, red};
    return (pc_bytes){memcpy(files[which], file, sizeof file), sizeof file};
}

void show_model(const char *path, const pc_load_options *options) {
    pc_scene_destroy(stage.engine, stage.scene);
    assert_ok(pc_scene_load(stage.engine, path, options, &stage.scene, &err));
    draw();
}

pc_load_options in_memory(const pc_memory_file *files) {
    pc_load_options options = pc_load_defaults();
    options.source = pc_memory_source(files);
    return options;
}

test_path write_bytes(const char *name, pc_bytes bytes) { return write_scratch_file(name, bytes.data, bytes.size); }

void make_folder(const char *name) { mkdir(scratch_path(name).text, S_IRWXU); }
