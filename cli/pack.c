// petrichor pack
#include "command.h"

bool run_pack(pc_engine *unused, const settings *given, pc_error *err) {
    (void)unused;
    pc_pack_desc desc = pc_pack_defaults();
    desc.path = given->files[0];
    desc.loading = &given->loading;
    desc.threads = given->engine.threads;
    desc.warnings = given->engine.warnings;
    pc_pack *pack = NULL;
    bool ok = pc_pack_create(&desc, &pack, err) && pc_pack_save(pack, given->output, err);
    pc_pack_destroy(pack);
    return ok;
}
