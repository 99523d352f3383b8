// Stands in for scene/simplify.c.
#include "base/error.h"

#include <petrichor/detail.h>

static bool refuse(pc_error *err) {
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "the web build has no meshoptimizer, so it makes no levels of detail");
}

bool pc_mesh_make_levels(pc_engine *engine, pc_mesh mesh, pc_error *err) {
    (void)engine, (void)mesh;
    return refuse(err);
}

bool pc_model_make_levels(pc_engine *engine, pc_model model, pc_error *err) {
    (void)engine, (void)model;
    return refuse(err);
}
