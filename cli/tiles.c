// petrichor tiles
#include "command.h"

bool run_tiles(pc_engine *engine, const settings *given, pc_error *err) {
    pc_terrain_desc desc = given->terrain;
    desc.picture = given->files[0];
    desc.loading = &given->loading;
    return pc_terrain_cut(engine, &desc, given->output, err);
}
