// Stands in for draco_codec.cpp in a build without Draco.
#include "model/gltf/draco_codec.h"

const pc_draco_codec *pc_draco_codec_get(void) { return NULL; }
