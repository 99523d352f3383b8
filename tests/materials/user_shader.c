// Users' shaders: one that asks for the layers, and one that a material file feeds.
#include "support/stage.h"

#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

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

static const char TINTED[] = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
                             "#include \"petrichor.glsl\"\nPARAMETERS { float amount; };\nTEXTURE(1) moss;\n"
                             "vec4 paint(Surface surface) {\n"
                             "    return vec4(amount, texture(moss, mesh_uv(0)).gb, 1.0);\n}\n";

TEST(a_material_file_gives_it_numbers_and_textures) {
    static const char text[] =
        "{\"version\": 1, \"kind\": \"material\", \"shaders\": {\"s\": {\"file\": \"tinted.pcshader\"}},"
        "\"textures\": {\"t\": {\"file\": \"green.tga\"}}, \"shader\": \"s\", \"parameters\": "
        "[{\"name\": \"amount\", \"number\": 0.25}, {\"name\": \"moss\", \"texture\": \"t\"}]}";
    static const uint8_t green[18 + 3] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [19] = 255};
    write_scratch_file("green.tga", green, sizeof green);
    pc_load_options options = pc_load_defaults();
    options.allows_shaders = true;
    pc_material material;
    assert_ok(pc_material_load(stage.engine, write_text("a.pcmat", text).text, &options, &material, &err));
    const pc_mesh_desc square = square_desc();
    pc_node_desc node = pc_node_defaults();
    node.material = material;
    assert_ok(pc_mesh_create(stage.engine, &square, &node.mesh, &err));
    add_node(node);
    draw();
    assert_rgba(pixel_at(0, 0), 0.25f, 1, 0, 1, 0.002f);
}

static bool compile(const char *source, const char *bundle) {
    test_path input = write_text("source.glsl", source), output = scratch_path(bundle);
    char *arguments[] = {PROGRAM, "shader", input.text, "-o", output.text, NULL};
    pid_t child = 0;
    int status = -1;
    return posix_spawn(&child, PROGRAM, NULL, NULL, arguments, environ) == 0 && waitpid(child, &status, 0) == child
           && status == 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(it_gets_the_materials_layers_and_draws_without_any_too),
        STAGE_TEST(a_material_file_gives_it_numbers_and_textures),
    };
    return !compile(SOURCE, "etched.pcshader") || !compile(TINTED, "tinted.pcshader") || run_on_stage(tests);
}
