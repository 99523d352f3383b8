// The engine in a context that is not its own, whose owner leaves the worst state that it can.
#include "tests.h"

#include <GLES3/gl3.h>

#define GL(name) ((__typeof__(gl##name) *)SDL_GL_GetProcAddress("gl" #name))

enum { SIDE = 32, NAMES = 512 };

typedef struct picture {
    uint8_t rows[SIDE][SIDE][4];
} picture;

static void spoil_desktop_state(bool has_fixed_function) {
    enum { COLOR_LOGIC_OP = 0x0bf2, CLEAR = 0x1500, LINE = 0x1b01, FRAMEBUFFER_SRGB = 0x8db9, ALPHA_TEST = 0x0bc0 };
    GL(Enable)(COLOR_LOGIC_OP);
    ((void (*)(GLenum))SDL_GL_GetProcAddress("glLogicOp"))(CLEAR);
    ((void (*)(GLenum, GLenum))SDL_GL_GetProcAddress("glPolygonMode"))(GL_FRONT_AND_BACK, LINE);
    GL(Enable)(FRAMEBUFFER_SRGB);
    if (!has_fixed_function) return;
    GL(Enable)(ALPHA_TEST);
    ((void (*)(GLenum, float))SDL_GL_GetProcAddress("glAlphaFunc"))(GL_NEVER, 0);
}

static void spoil_state(SDL_GLprofile profile, GLuint buffer) {
    static const GLenum features[] = {GL_BLEND,        GL_CULL_FACE,          GL_DEPTH_TEST,
                                      GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_STENCIL_TEST};
    for (size_t i = 0; i < PC_COUNT_OF(features); i++) GL(Enable)(features[i]);
    GL(BlendFunc)(GL_ZERO, GL_ZERO);
    GL(CullFace)(GL_FRONT_AND_BACK);
    GL(DepthFunc)(GL_NEVER);
    GL(DepthMask)(false);
    GL(DepthRangef)(1, 1);
    GL(ColorMask)(false, false, false, false);
    GL(Scissor)(0, 0, 1, 1);
    GL(Viewport)(3, 3, 2, 2);
    GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, 1);
    GL(PixelStorei)(GL_PACK_SKIP_ROWS, 5);
    GL(BindBuffer)(GL_PIXEL_UNPACK_BUFFER, buffer);
    for (GLuint i = 0; i < 16; i++) {
        GL(BindBufferBase)(GL_UNIFORM_BUFFER, i, buffer);
        GL(ActiveTexture)(GL_TEXTURE0 + i);
        GL(BindTexture)(GL_TEXTURE_2D, 0);
    }
    if (profile != SDL_GL_CONTEXT_PROFILE_ES) spoil_desktop_state(profile == SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    GL(Enable)(0); // An error that is never asked for.
}

static GLint get(GLenum name) {
    GLint value = -1;
    GL(GetIntegerv)(name, &value);
    return value;
}

static void assert_state_is_as_promised(void) {
    static const GLenum zeros[] = {GL_BLEND,
                                   GL_CULL_FACE,
                                   GL_DEPTH_TEST,
                                   GL_SCISSOR_TEST,
                                   GL_CURRENT_PROGRAM,
                                   GL_SAMPLER_BINDING,
                                   GL_FRAMEBUFFER_BINDING,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_PIXEL_PACK_BUFFER_BINDING};
    for (size_t i = 0; i < PC_COUNT_OF(zeros); i++) assert_int_equal(get(zeros[i]), 0);
    assert_int_equal(get(GL_ACTIVE_TEXTURE), GL_TEXTURE0);
    assert_int_equal(get(GL_UNPACK_ALIGNMENT), 4);
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
}

static int count_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < NAMES; name++)
        count += GL(IsBuffer)(name) + GL(IsTexture)(name) + GL(IsSampler)(name) + GL(IsProgram)(name)
                 + GL(IsFramebuffer)(name) + GL(IsVertexArray)(name);
    return count;
}

// A ball before a backdrop, under a label, so that depth, uploads and blending all matter.
static void draw(pc_engine *engine, pc_scene scene, pc_texture target, const char *text) {
    pc_view_desc view = pc_view_defaults();
    view.environment_intensity = 0;
    view.plain = true;
    view.antialias = false;
    pc_overlay_item label = pc_overlay_item_defaults();
    label.text = text;
    const pc_overlay_desc overlay = {PC_STAMP, target, &label, 1, 1};
    pc_frame_begin(engine);
    assert_ok(pc_frame_add_view(engine, scene, &view, target, &err) && pc_frame_add_overlay(engine, &overlay, &err)
              && pc_frame_end(engine, &err));
}

static pc_engine *start_engine(pc_backend backend, pc_scene *scene, pc_texture *target) {
    pc_engine_desc desc = pc_engine_defaults();
    desc.backend = backend;
    pc_engine *engine;
    pc_shape ball = pc_shape_sphere(1);
    pc_material_desc paint = pc_material_defaults();
    paint.lighting = PC_LIGHTING_UNLIT;
    paint.base_color = (pc_rgb){0.5f, 0.1f, 0};
    pc_node_desc node = pc_node_defaults();
    assert_ok(pc_engine_create(&desc, &engine, &err) && pc_scene_create(engine, scene, &err)
              && pc_mesh_from_shape(engine, &ball, &node.mesh, &err)
              && pc_material_create(engine, &paint, &node.material, &err)
              && pc_node_create(engine, *scene, &node, &(pc_node){0}, &err)
              && pc_texture_create_target(engine, SIDE, SIDE, PC_PIXEL_SRGB8, target, &err));
    return engine;
}

static picture draw_on_cpu(const char *text) {
    pc_scene scene;
    pc_texture target;
    picture result;
    pc_engine *engine = start_engine(pc_backend_cpu(), &scene, &target);
    draw(engine, scene, target, text);
    assert_ok(pc_texture_read(engine, target, &result, sizeof result, &err));
    pc_engine_destroy(engine);
    return result;
}

static void assert_alike(const picture *found, bool is_bottom_up, const picture *expected) {
    int different = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            different += abs(found->rows[is_bottom_up ? SIDE - 1 - y : y][x][0] - expected->rows[y][x][0]) > 3;
    assert_in_range(different, 0, 4); // Two rasterisers may part at the ball's edge.
}

static void share_a_context(SDL_GLprofile profile) {
    GLuint buffer = 0;
    GL(GenBuffers)(1, &buffer);
    spoil_state(profile, buffer);
    pc_gl_context_desc context = pc_gl_context_defaults();
    context.find_function = SDL_GL_GetProcAddress;
    pc_scene scene;
    pc_gl_show_desc show = pc_gl_show_defaults();
    pc_engine *engine = start_engine(pc_backend_gl_context(&context), &scene, &show.target);
    const char *const texts[] = {"Fy", "L7"};
    for (size_t i = 0; i < PC_COUNT_OF(texts); i++) {
        picture expected = draw_on_cpu(texts[i]), found;
        spoil_state(profile, buffer);
        draw(engine, scene, show.target, texts[i]);
        assert_state_is_as_promised();
        spoil_state(profile, buffer);
        assert_ok(pc_texture_read(engine, show.target, &found, sizeof found, &err));
        assert_alike(&found, false, &expected);
        spoil_state(profile, buffer);
        assert_ok(pc_gl_show(engine, &show, &err));
        assert_state_is_as_promised();
        GL(ReadPixels)(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, &found);
        assert_alike(&found, true, &expected);
    }
    show.framebuffer = NAMES;
    assert_fails(pc_gl_show(engine, &show, &err), PC_ERROR_ARGUMENT, "no framebuffer");
    pc_engine_destroy(engine);
    assert_int_equal(count_objects(), 1); // Our buffer.
}

static void with_context(SDL_GLprofile profile, int minor_version) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor_version);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (context) share_a_context(profile);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    if (!context) skip();
}

TEST(in_a_core_context) { with_context(SDL_GL_CONTEXT_PROFILE_CORE, 3); }
TEST(in_a_compatibility_context) { with_context(SDL_GL_CONTEXT_PROFILE_COMPATIBILITY, 3); }
TEST(in_an_es_context) { with_context(SDL_GL_CONTEXT_PROFILE_ES, 0); }

static void *find_nothing(const char *name) {
    (void)name;
    return NULL;
}

TEST(a_missing_context_is_refused) {
    pc_gl_context_desc context = pc_gl_context_defaults();
    pc_engine_desc desc = pc_engine_defaults();
    desc.backend = pc_backend_gl_context(&context);
    pc_engine *engine;
    assert_fails(pc_engine_create(&desc, &engine, &err), PC_ERROR_ARGUMENT, "find_function");
    context.find_function = find_nothing;
    assert_fails(pc_engine_create(&desc, &engine, &err), PC_ERROR_DEVICE, "no OpenGL context is current");
}

int run_own_context_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_core_context),
        cmocka_unit_test(in_a_compatibility_context),
        cmocka_unit_test(in_an_es_context),
        cmocka_unit_test(a_missing_context_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
