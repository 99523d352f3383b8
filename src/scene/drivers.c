#include "scene/scene.h"

void pc_scene_release_drivers(pc_engine *engine, pc_scene_record *scene) { (void)engine, (void)scene; }
