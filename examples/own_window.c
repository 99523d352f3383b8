// The engine inside a program that has its own SDL window and OpenGL context, and draws things of its own behind and in
// front of the engine's picture. Usage: own_window [FRAMES]
#include <petrichor/petrichor.h>

#define SDL_DISABLE_IMMINTRIN_H
#include <GLES3/gl3.h>
#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GL(name) ((__typeof__(gl##name) *)SDL_GL_GetProcAddress("gl" #name))

// ---- The program's own drawing: a rectangle that shades from one colour to another

typedef struct painter {
    GLuint program, vertex_array;
} painter;

static void add_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = GL(CreateShader)(stage);
    GL(ShaderSource)(shader, 1, &source, NULL);
    GL(CompileShader)(shader);
    GL(AttachShader)(program, shader);
    GL(DeleteShader)(shader);
}

static painter make_painter(void) {
    painter made = {.program = GL(CreateProgram)()};
    add_shader(made.program, GL_VERTEX_SHADER,
               "#version 330\n"
               "uniform vec3 colors[2]; out vec3 color;\n"
               "void main() {\n"
               "    color = colors[gl_VertexID / 2];\n"
               "    gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);\n"
               "}");
    add_shader(made.program, GL_FRAGMENT_SHADER,
               "#version 330\n"
               "in vec3 color; out vec4 pixel;\n"
               "void main() { pixel = vec4(color, 1); }");
    GL(LinkProgram)(made.program);
    GL(GenVertexArrays)(1, &made.vertex_array);
    return made;
}

// The engine leaves no program or vertex array bound and any viewport, so these are set each time.
static void paint(const painter *brush, int width, int height, const float bottom_and_top[6]) {
    GL(Viewport)(0, 0, width, height);
    GL(UseProgram)(brush->program);
    GL(BindVertexArray)(brush->vertex_array);
    GL(Uniform3fv)(GL(GetUniformLocation)(brush->program, "colors"), 2, bottom_and_top);
    GL(DrawArrays)(GL_TRIANGLE_STRIP, 0, 4);
}

// ---- The engine's drawing: a golden ring

typedef struct guest {
    pc_engine *engine;
    pc_scene scene;
    pc_view_desc view;
    pc_texture target;
} guest;

static bool start_engine(guest *self, pc_error *err) {
    pc_gl_context_desc context = pc_gl_context_defaults();
    context.find_function = SDL_GL_GetProcAddress;
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pc_backend_gl_context(&context);

    pc_shape ring = pc_shape_torus(0.5f, 0.2f);
    pc_material_desc gold = pc_material_defaults();
    gold.base_color = (pc_rgb){1, 0.77f, 0.34f};
    gold.metallic = 1;
    gold.roughness = 0.25f;
    pc_node_desc node = pc_node_defaults();

    self->view = pc_view_defaults();
    self->view.background = PC_BACKGROUND_TRANSPARENT;
    return pc_engine_create(&setup, &self->engine, err) && pc_scene_create(self->engine, &self->scene, err)
           && pc_mesh_from_shape(self->engine, &ring, &node.mesh, err)
           && pc_material_create(self->engine, &gold, &node.material, err)
           && pc_node_create(self->engine, self->scene, &node, &(pc_node){0}, err);
}

static bool show_engine(guest *self, uint32_t width, uint32_t height, float seconds, pc_error *err) {
    if (!self->target.generation || width != self->view.width || height != self->view.height) {
        pc_texture_destroy(self->engine, self->target);
        if (!pc_texture_create_target(self->engine, width, height, PC_PIXEL_SRGB8, &self->target, err)) return false;
        self->view.width = width;
        self->view.height = height;
    }
    self->view.position = (pc_vec3){sinf(seconds / 2), 0.8f, cosf(seconds / 2)};
    pc_gl_show_desc show = pc_gl_show_defaults();
    show.target = self->target;
    show.blend = true;
    return pc_scene_draw(self->engine, self->scene, &self->view, self->target, err)
           && pc_gl_show(self->engine, &show, err);
}

// ---- The program's own window and loop

static bool wants_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT) return true;
    return false;
}

static bool run(SDL_Window *window, long frames, pc_error *err) {
    static const float dusk[] = {0.55f, 0.3f, 0.3f, 0.05f, 0.08f, 0.2f}, green[] = {0, 0.6f, 0.3f, 0, 0.6f, 0.3f};
    const painter brush = make_painter();
    guest petrichor = {0};
    bool ok = start_engine(&petrichor, err);
    for (long frame = 0; ok && frame != frames && !wants_to_quit(); frame++) {
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        float seconds = (float)SDL_GetTicks() / 1000;
        paint(&brush, width, height, dusk);
        ok = show_engine(&petrichor, width, height, seconds, err);
        paint(&brush, (int)((float)width * (0.6f + 0.3f * sinf(seconds))), height / 24, green);
        SDL_GL_SwapWindow(window);
    }
    pc_engine_destroy(petrichor.engine); // While the context is still current.
    return ok;
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        window = SDL_CreateWindow("Your own window", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 360,
                                  SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    pc_error err = {0};
    bool ok = context && run(window, argc > 1 ? strtol(argv[1], NULL, 10) : -1, &err);
    if (!ok) fprintf(stderr, "own_window: %s\n", context ? err.message : SDL_GetError());
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
