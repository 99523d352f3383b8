#include "side/draw/picture.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool pc_add_shadow_pass(pc_picture *picture, pc_error *err) { return true; }
