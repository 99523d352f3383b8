// Users' shaders, from GLSL through the real program to pixels.
#include "support/stage.h"

#include "base/file.h"
#include "device/bundle_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define HEAD "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"petrichor.glsl\"\n"

static const char FIRST[] = HEAD "PARAMETERS { vec3 tint; int steps; };\nTEXTURE(2) ramp;\n"
                                 "vec4 paint(Surface s) {\n"
                                 "    s.base_color = tint * float(steps) + texture(ramp, mesh_uv(0)).rgb;\n"
                                 "    return shade(s);\n}\n";
// It has another layout, and takes no light.
static const char SECOND[] =
    HEAD "PARAMETERS { float unset; vec3 tint; };\n"
         "vec4 paint(Surface s) { return vec4(tint.bg, world_position(s).x + view_time() + unset, 1.0); }\n";

static char said[4096];

// In the scratch folder. What it printed is left in `said`.
static int run(const char *before, const char *arguments) {
    char line[2048];
    snprintf(line, sizeof line, "%s '%s' %s >said.txt 2>&1", before, PROGRAM, arguments);
    int status = system(line);
    FILE *file = fopen("said.txt", "r");
    require(file);
    said[fread(said, 1, sizeof said - 1, file)] = '\0';
    fclose(file);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static int compile(const char *source, const char *bundle) {
    char arguments[256];
    write_text("my shader.glsl", source);
    snprintf(arguments, sizeof arguments, "shader 'my shader.glsl' -o %s", bundle);
    return run("", arguments);
}

static void says(const char *words) {
    if (!strstr(said, words)) fail_test("\"%s\" is not in: %s", words, said);
}

static pc_bundle bundle;
static pc_material material;

static void paint_square(pc_material_desc desc) {
    assert_ok(pc_bundle_load(stage.engine, "first.pcshader", NULL, &bundle, &err));
    desc.shader = bundle;
    material = part_of(add_square(desc)).material;
    assert_ok(pc_material_set_parameter(stage.engine, material, "tint", (float[]){0.125f, 0.25f, 0}, 3, &err));
    assert_ok(pc_material_set_parameter(stage.engine, material, "steps", (float[]){2}, 1, &err));
}

TEST(a_material_gives_its_shader_parameters_and_textures) {
    paint_square(unlit(1, 1, 1));
    draw();
    assert_rgba(pixel_at(0, 0), 0.25f, 0.5f, 0, 1, 0);
    pc_texture ramp = stage_texture(2, 1, PC_PIXEL_RGBA8, (uint8_t[]){0, 0, 0, 255, 0, 0, 255, 255});
    const pc_sampling nearest = {.anisotropy = 1};
    assert_ok(pc_material_set_texture(stage.engine, material, "ramp", ramp, &nearest, &err));
    draw();
    require(pixel_at(-0.1f, 0).b == 0 && pixel_at(0.1f, 0).b == 1 && stage.warning_count == 0);
    assert_ok(pc_material_set_parameter(stage.engine, material, "tnit", (float[]){2}, 1, &err));
    require(stage.warning_count == 1
            && strstr(stage.last_warning, "my shader.glsl uses no parameter or texture \"tnit\""));
    pc_bundle_destroy(stage.engine, bundle);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 1, 1, 1, 0);
}

TEST(shade_lights_it_as_a_material_of_that_colour_would_be) {
    stage.view.environment_intensity = 1;
    add_light(pc_light_defaults(), (pc_vec3){0.3f, 0, 1}, (pc_vec3){0, 0, -1});
    pc_material_desc desc = physical(1, 0, 0.4f);
    paint_square(desc);
    draw();
    pc_rgba custom = pixel_at(0.2f, 0.1f);
    desc.base_color = (pc_rgb){0.25f, 0.5f, 0};
    assert_ok(pc_material_set(stage.engine, material, &desc, &err));
    draw();
    assert_rgba(pixel_at(0.2f, 0.1f), custom.r, custom.g, custom.b, 1, 0.001f);
}

TEST(reloading_keeps_handles_and_parameters_and_a_bad_one_changes_nothing) {
    paint_square(unlit(1, 1, 1));
    draw();
    assert_ok(pc_bundle_reload(stage.engine, bundle, "second.pcshader", NULL, &err));
    stage.view.time = 2;
    draw();
    assert_rgba(pixel_at(0.53f, 0), 0, 0.25f, 2.53125f, 1, 0.002f);
    assert_fails(pc_bundle_reload(stage.engine, bundle, "my shader.glsl", NULL, &err), PC_ERROR_FORMAT,
                 "my shader.glsl: it is not a shader bundle");
    draw();
    assert_rgba(pixel_at(0.53f, 0), 0, 0.25f, 2.53125f, 1, 0.002f);
}

static void seal(uint8_t *bytes, size_t size) {
    uint32_t checksum = pc_bundle_checksum(bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
}

TEST(bytes_load_unless_they_are_damaged_or_from_another_release) {
    enum { VERSION_AT = PC_BUNDLE_MAGIC_SIZE, KIT_AT = VERSION_AT + 8, DESCRIPTION_SIZE = 900 };
    const pc_allocator allocator = pc_system_allocator();
    uint8_t *bytes;
    size_t size;
    assert_ok(pc_file_read(&allocator, "second.pcshader", &bytes, &size, &err));
    assert_ok(pc_bundle_create(stage.engine, bytes, size, &bundle, &err));
    assert_fails(pc_bundle_update(stage.engine, bundle, bytes, size - 1, &err), PC_ERROR_FORMAT, "damaged");
    bytes[KIT_AT] ^= 1;
    assert_fails(pc_bundle_update(stage.engine, bundle, bytes, size, &err), PC_ERROR_FORMAT, "damaged");
    seal(bytes, size);
    assert_fails(pc_bundle_update(stage.engine, bundle, bytes, size, &err), PC_ERROR_UNSUPPORTED, "another release");
    bytes[KIT_AT] ^= 1;
    for (size_t length = DESCRIPTION_SIZE; length >= sizeof(uint32_t); length--) { // Even with a checksum that fits.
        seal(bytes, length);
        require(!pc_bundle_update(stage.engine, bundle, bytes, length, NULL));
    }
    pc_release(&allocator, bytes);
}

TEST(errors_name_the_file_and_line_and_leave_the_old_bundle) {
    require(system("cp first.pcshader kept.pcshader") == 0);
    assert_int_equal(compile("\xef\xbb\xbf" HEAD, "kept.pcshader"), 1);
    says("my shader.glsl:1: GLSL may not start with a byte order mark");
    assert_int_equal(compile(HEAD "vec4 paint(Surface s) {\n    return colour;\n}\n", "kept.pcshader"), 1);
    says("my shader.glsl:5: 'colour'");
    assert_int_equal(compile(HEAD
                             "TEXTURE(0) t;\nvec4 paint(Surface s) {\n    return textureGather(t, mesh_uv(0));\n}\n",
                             "kept.pcshader"),
                     1);
    says("my shader.glsl:6:");
    require(system("cmp first.pcshader kept.pcshader") == 0);
    assert_int_equal(run("", "shader 'my shader.glsl' -o './my shader.glsl'"), 1);
    assert_int_equal(run("", "shader 'my shader.glsl'"), 2);
}

TEST(missing_tools_are_named) {
    assert_int_equal(run("PATH=/nowhere CC=", "shader 'my shader.glsl' -o x.pcshader"), 1);
    says("glslang (Debian's glslang-tools), spirv-opt (Debian's spirv-tools), spirv-cross (Debian's spirv-cross), cc");
}

TEST(a_scene_loads_a_shader_only_when_allowed_and_all_back_ends_agree) {
#define RENDER "render stripes.json --size 160x90 --samples 2 "
    require(system("cp '" EXAMPLES "/stripes.json' .") == 0);
    assert_int_equal(run("", RENDER "-o without.png"), 0); // The bundle is not even looked for.
    says("--allow-shaders");
    assert_int_equal(run("", RENDER "-o cpu.png --allow-shaders"), 1);
    assert_int_equal(run("", "shader '" EXAMPLES "/stripes.glsl' -o stripes.pcshader"), 0);
    assert_int_equal(run("", RENDER "-o cpu.png --allow-shaders"), 0);
    assert_string_equal(said, "");
    assert_int_equal(run("", "compare cpu.png without.png --threshold 40 --budget 4%"), 1);
    assert_int_equal(run("PETRICHOR_CPU=baseline", RENDER "-o baseline.png --allow-shaders"), 0);
    assert_int_equal(run("", "compare cpu.png baseline.png"), 0);
    if (run("", RENDER "-o gl.png --allow-shaders --backend gl") != 0)
        says("is not available");
    else
        assert_int_equal(run("", "compare cpu.png gl.png --threshold 8 --budget 0.5%"), 0);
}

static int compile_samples(void **state) {
    (void)state;
    require(chdir(scratch_path("").text) == 0);
    if (compile(FIRST, "first.pcshader") || compile(SECOND, "second.pcshader")) fail_test("%s", said);
    return 0;
}

int main(void) {
    const struct CMUnitTest of_the_program[] = {
        cmocka_unit_test(errors_name_the_file_and_line_and_leave_the_old_bundle),
        cmocka_unit_test(missing_tools_are_named),
        cmocka_unit_test(a_scene_loads_a_shader_only_when_allowed_and_all_back_ends_agree),
    };
    const struct CMUnitTest of_the_library[] = {
        STAGE_TEST(a_material_gives_its_shader_parameters_and_textures),
        STAGE_TEST(shade_lights_it_as_a_material_of_that_colour_would_be),
        STAGE_TEST(reloading_keeps_handles_and_parameters_and_a_bad_one_changes_nothing),
        STAGE_TEST(bytes_load_unless_they_are_damaged_or_from_another_release),
    };
    return cmocka_run_group_tests(of_the_program, compile_samples, NULL) || run_on_stage(of_the_library);
}
