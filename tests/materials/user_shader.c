// A user's shader that asks for the layers.
#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SOURCE[] = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
                             "#include \"petrichor.glsl\"\n#include \"layers.glsl\"\n"
                             "vec4 paint(Surface surface) {\n"
                             "    Layers layers = read_layers(surface);\n"
                             "    layers.transmission *= mesh_uv(0).x < 0.5 ? 0.25 : 1.0;\n"
                             "    return shade(surface, layers);\n}\n";

TEST(it_gets_the_materials_layers_and_draws_without_any_too) {
    place(add_square(unlit(1, 1, 1)), (pc_vec3){0, 0, -3}, (pc_vec3){1, 1, 1});
    pc_material_desc desc = physical(1, 0, 0);
    assert_ok(pc_bundle_load(stage.engine, scratch_path("etched.pcshader").text, NULL, &desc.shader, &err));
    pc_node square = add_square(desc);
    draw();
    assert_rgba(pixel_at(0.5f, 0), 0, 0, 0, 1, 0);
    pc_node_destroy(stage.engine, square);

    desc.transmission = 1;
    add_square(desc);
    draw();
    assert_near(pixel_at(-0.5f, 0).g, 0.24, 0.002);
    assert_near(pixel_at(0.5f, 0).g, 0.96, 0.004); // The frame and its copy are 16-bit floats.
}

int main(void) {
    char line[2048];
    snprintf(line, sizeof line, "'%s' shader '%s' -o '%s'", PROGRAM,
             write_scratch_file("etched.glsl", SOURCE, strlen(SOURCE)).text, scratch_path("etched.pcshader").text);
    const struct CMUnitTest tests[] = {
        STAGE_TEST(it_gets_the_materials_layers_and_draws_without_any_too),
    };
    return system(line) != 0 || run_on_stage(tests);
}
