// petrichor render
#include "stage.h"

bool run_render(pc_engine *engine, const settings *given, pc_error *err) {
    stage set;
    pc_image picture;
    return set_stage(engine, given, &set, err) && pc_scene_render(engine, set.scene, &set.view, &picture, err)
           && pc_image_save_png(engine, picture, given->output, err);
}
