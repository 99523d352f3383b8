// petrichor shader: runs the system's GLSL tools, our translator and a C compiler in a folder of its own.
#include "files.h"
#include "output.h"
#include "process.h"

#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct path {
    char text[PATH_MAX + 64]; // Room for a folder, and any of our names in it.
} path;

PRINTF(1) static path path_of(const char *format, ...) {
    path made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

typedef struct workshop {
    path kit, folder, stem;
    char kit_id[64];
    const char *glslang, *compiler;
} workshop;

// ---- Tools

// It is beside the program in a build, and among its helpers once installed.
static bool find_kit(workshop *shop, pc_error *err) {
    char folder[PATH_MAX];
    if (!find_own_folder(folder, sizeof folder, err)) return false;
    const char *const places[] = {"shader-kit", INSTALLED_KIT};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        shop->kit = path_of("%s/%s", folder, places[i]);
        FILE *id = fopen(path_of("%s/id", shop->kit.text).text, "r");
        bool found = id && fgets(shop->kit_id, sizeof shop->kit_id, id);
        if (id) fclose(id);
        if (found) return true;
    }
    return fail(err, "the translator and the includes are missing from %s", shop->kit.text);
}

static bool find_tools(workshop *shop, pc_error *err) {
    const char *chosen = getenv("CC");
    shop->glslang = is_on_path("glslangValidator") ? "glslangValidator" : "glslang";
    shop->compiler = chosen && *chosen ? chosen : "cc";
    const char *const tools[][2] = {{shop->glslang, "glslang-tools"},
                                    {"spirv-opt", "spirv-tools"},
                                    {"spirv-cross", "spirv-cross"},
                                    {shop->compiler, "gcc"}};
    char missing[256] = "";
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (!is_on_path(tools[i][0]))
            snprintf(missing + strlen(missing), sizeof missing - strlen(missing), "%s%.64s (Debian's %s)",
                     *missing ? ", " : "", tools[i][0], tools[i][1]);
    return !*missing || fail(err, "compiling a shader needs %s", missing);
}

// ---- Steps. cmake/Shaders.cmake takes the same ones for the engine's own shaders.

static bool make_spirv(const workshop *shop, const char *source, const char *stage, pc_error *err) {
    const path spirv = path_of("%s.%s.spv", shop->stem.text, stage), includes = path_of("-I%s/shaders", shop->kit.text);
    return RUN(err, shop->glslang, "-V", "-g", "--quiet", "-S", stage, includes.text, "-o", spirv.text, source)
           && RUN(err, "spirv-opt", "-O", spirv.text, "-o", spirv.text);
}

static bool make_glsl(const workshop *shop, const char *stage, pc_error *err) {
    const path spirv = path_of("%s.%s.spv", shop->stem.text, stage);
    const path desktop = path_of("%s.%s.330", shop->stem.text, stage),
               web = path_of("%s.%s.es300", shop->stem.text, stage);
#define CROSS "spirv-cross", spirv.text, "--no-support-nonzero-baseinstance", "--force-temporary"
    return RUN(err, CROSS, "--no-es", "--version", "330", "--no-420pack-extension", "--output", desktop.text)
           && RUN(err, CROSS, "--es", "--version", "300", "--output", web.text);
}

static bool compile_native(const workshop *shop, pc_error *err) {
    const path source = path_of("%s_cpu.c", shop->stem.text), library = path_of("%s.so", shop->stem.text);
    const path headers = path_of("-I%s/include", shop->kit.text), internals = path_of("-I%s/src", shop->kit.text);
    const path baseline = path_of("%s.o", shop->stem.text);
#define COMPILE                                                                                                \
    shop->compiler, "-std=c11", "-O2", "-fPIC", "-fvisibility=hidden", "-fwrapv", "-ffp-contract=off",         \
        "-fno-math-errno", headers.text, internals.text, "-include", "device/cpu/vector/bundle_entry.h", "-c", \
        source.text
#define LINK shop->compiler, "-shared", "-s", "-Wl,-z,defs", "-o", library.text, baseline.text
#ifdef __x86_64__
    const path avx2 = path_of("%s_avx2.o", shop->stem.text), avx512 = path_of("%s_avx512.o", shop->stem.text);
    process other;
    if (!start_program(WORDS(COMPILE, "-o", baseline.text), &other, err)) return false;
    bool ok = RUN(err, COMPILE, "-mavx2", "-mf16c", "-mbmi2", "-DPC_VECTOR_AVX2", "-o", avx2.text)
              && RUN(err, COMPILE, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl", "-mf16c", "-mbmi2",
                     "-DPC_VECTOR_AVX512", "-o", avx512.text);
    return finish_program(other, err) && ok && RUN(err, LINK, avx2.text, avx512.text, "-lm");
#else
    return RUN(err, COMPILE, "-o", baseline.text) && RUN(err, LINK, "-lm");
#endif
}

// The translator comes before spirv-cross, since only its refusals have a line number.
static bool compile(const workshop *shop, const char *source, const char *output, pc_error *err) {
    const path translator = path_of("%s/translator", shop->kit.text);
    return make_spirv(shop, path_of("%s%s", *source == '-' ? "./" : "", source).text, "frag", err)
           && make_spirv(shop, path_of("%s/shaders/mesh.vert", shop->kit.text).text, "vert", err)
           && RUN(err, translator.text, "--code", "user", shop->stem.text) && make_glsl(shop, "vert", err)
           && make_glsl(shop, "frag", err) && compile_native(shop, err)
           && RUN(err, translator.text, "--bundle", name_in(source), shop->stem.text, shop->kit_id, output);
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(name);
}

// Some editors write one. GLSL does not allow it, and glslang then complains of the version.
static bool has_byte_order_mark(const char *source) {
    unsigned char start[3] = {0};
    FILE *file = fopen(source, "rb");
    bool is_read = file && fread(start, sizeof start, 1, file) == 1;
    if (file) fclose(file);
    return is_read && (memcmp(start, "\xef\xbb\xbf", 3) == 0 || memcmp(start, "\xff\xfe", 2) == 0);
}

static bool check_files(const char *source, const char *output, pc_error *err) {
    struct stat from;
    if (stat(source, &from) != 0 || !S_ISREG(from.st_mode) || access(source, R_OK) != 0)
        return fail(err, "%s: there is no such file to read", source);
    if (has_byte_order_mark(source))
        return fail(err, "%s:1: GLSL may not start with a byte order mark; save it as UTF-8 without one", source);
    if (is_same_file(source, output)) return fail(err, "%s: the bundle would replace its own source", output);
    return true;
}

bool run_shader(pc_engine *unused, const settings *given, pc_error *err) {
    (void)unused;
    const char *source = given->files[0], *temporary = getenv("TMPDIR");
    workshop shop;
    if (!check_files(source, given->output, err) || !find_kit(&shop, err) || !find_tools(&shop, err)) return false;
    shop.folder = path_of("%s/petrichor-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
    if (!mkdtemp(shop.folder.text)) return fail(err, "cannot make the folder %s", shop.folder.text);
    shop.stem = path_of("%s/user", shop.folder.text);
    pc_error why;
    bool ok = compile(&shop, source, given->output, &why);
    nftw(shop.folder.text, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    return ok || fail(err, "%s was not compiled: %s", source, why.message);
}
