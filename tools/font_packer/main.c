// Usage: petrichor_font_packer OUT.pcpack
// Packs the built-in font as outlines, for the library for browsers to build in.
#include "frame/font_pack.h"

#include <petrichor/engine.h>

#include <stdio.h>

int main(int argc, char **argv) {
    const pc_engine_desc setup = pc_engine_defaults();
    pc_engine *engine = NULL;
    pc_file pack = {0};
    pc_error err = {.message = "usage: petrichor_font_packer OUT.pcpack"};
    const pc_font_record *font =
        argc == 2 && pc_engine_create(&setup, &engine, &err) ? pc_font_find(engine, (pc_font){0}, &err) : NULL;
    bool ok =
        font && pc_font_pack(&setup.allocator, font, "", &pack, &err) && pc_file_write(argv[1], &pack.bytes, 1, &err);
    if (!ok) fprintf(stderr, "%s\n", err.message);
    pc_file_close(&pack);
    pc_engine_destroy(engine);
    return ok ? 0 : 1;
}
