// An impostor's files.
#include "support/stage.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

static pc_impostor bake_and_save(void) {
    add_shape(pc_shape_cone(1, 3), physical(0.5f, 0, 1));
    pc_impostor_desc desc = pc_impostor_defaults();
    desc.views = 3, desc.cell_size = 8, desc.elevation = 0.25f;
    desc.view = stage.view;
    pc_impostor baked;
    assert_ok(pc_impostor_bake(stage.engine, stage.scene, &desc, &baked, &err));
    assert_ok(pc_impostor_save(stage.engine, &baked, scratch_path("cone.png").text, &err));
    return baked;
}

static void assert_same_picture(pc_image a, pc_image b) {
    pc_pixels first, second;
    assert_ok(pc_image_pixels(stage.engine, a, &first, &err) && pc_image_pixels(stage.engine, b, &second, &err));
    require(first.width == second.width && first.height == second.height && first.format == second.format);
    assert_memory_equal(first.data, second.data, (size_t)4 * first.width * first.height);
}

TEST(what_is_saved_loads_again) {
    pc_impostor baked = bake_and_save(), loaded;
    assert_ok(pc_impostor_load(stage.engine, scratch_path("cone.json").text, NULL, &loaded, &err));
    require(loaded.views == 3 && loaded.columns == 2 && loaded.rows == 2 && loaded.card_size == baked.card_size);
    require(loaded.distance == baked.distance && loaded.radius == baked.radius);
    assert_near(loaded.elevation, 0.25, 1e-7);
    assert_near(loaded.fov, baked.fov, 1e-7);
    assert_same_picture(loaded.color, baked.color);
    assert_same_picture(loaded.albedo, baked.albedo);
    assert_same_picture(loaded.normal, baked.normal);
    assert_same_picture(loaded.depth, baked.depth);
}

TEST(the_sample_of_version_1_opens) {
    pc_impostor loaded;
    assert_ok(pc_impostor_load(stage.engine, SAMPLES "/version-1.json", NULL, &loaded, &err));
    require(loaded.layout == PC_IMPOSTOR_HEMI_OCTAHEDRAL && loaded.views == 2 && loaded.cell_size == 16);
    require(loaded.distance == 50 && loaded.color.generation && loaded.depth.generation);
}

TEST(a_bad_description_is_refused_by_name) {
    static const char *const cases[][3] = {
        {"petrichor-impostor", "other", "format"},
        {"\"version\": 1", "\"version\": 2", "only version 1"},
        {"\"ring\"", "\"cube\"", "layout"},
        {"\"views\": 3", "\"views\": 9", "columns"},
        {"\"cell_size\": 8", "\"cell_size\": 9", "must be 18 by 18"},
        {"\"radius\": ", "\"radius\": -", "radius"},
        {"\"card_size\"", "\"size\"", "card_size"},
        {"cone-depth", "lost-depth", "lost-depth.png"},
        {"\"normal\"", "\"normals\"", "normal"},
    };
    bake_and_save();
    uint8_t *data;
    size_t size;
    pc_allocator allocator = pc_system_allocator();
    assert_ok(pc_file_read(&allocator, scratch_path("cone.json").text, &data, &size, &err));
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        const char *text = (const char *)data, *at = strstr(text, cases[i][0]);
        require(at);
        char changed[4096];
        snprintf(changed, sizeof changed, "%.*s%s%s", (int)(at - text), text, cases[i][1], at + strlen(cases[i][0]));
        pc_impostor loaded;
        pc_error err;
        require(!pc_impostor_load(stage.engine, write_text("bad.json", changed).text, NULL, &loaded, &err));
        if (!strstr(err.message, cases[i][2]) || loaded.albedo.generation) fail_test("%s", err.message);
    }
    pc_release(&allocator, data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(what_is_saved_loads_again),
        STAGE_TEST(the_sample_of_version_1_opens),
        STAGE_TEST(a_bad_description_is_refused_by_name),
    };
    return run_on_stage(tests);
}
