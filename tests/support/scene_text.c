#include "support/scene_text.h"

#include "support/check.h"

pc_scene_file load_scene_text(pc_engine *engine, const char *json) {
    const test_path path = write_text("scene.json", json);
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = path.text;
    pc_scene_file file;
    assert_ok(pc_scene_file_load(engine, &desc, &file, &err));
    return file;
}
