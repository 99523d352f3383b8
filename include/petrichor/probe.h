/// Reflection probes: the scene as seen from a point, which lights the meshes nearby in place of the environment.
#ifndef PETRICHOR_PROBE_H
#define PETRICHOR_PROBE_H

#include <petrichor/scene.h>

typedef enum pc_probe_update {
    PC_PROBE_STATIC,  ///< Captured once, and again on request. A frame captures at most one of a scene's probes.
    PC_PROBE_ROLLING, ///< One of its six faces is drawn again in every frame.
} pc_probe_update;

/// The walls of a room, in the node's own space. Reflections of them then lie where a mirror would show them.
typedef struct pc_probe_box {
    bool enabled;     ///< Without a box, what the probe sees counts as infinitely far. Default: false.
    pc_vec3 min, max; ///< They must enclose the node's origin. Default: 1 each way.
} pc_probe_box;

/// A probe stands at its node's origin. Start from pc_probe_defaults().
typedef struct pc_probe_desc {
    uint32_t stamp;         ///< Set by pc_probe_defaults(); leave it alone.
    float range;            ///< It serves meshes whose middle is within this many metres. Default: 10.
    float intensity;        ///< Multiplies its light. Default: 1.
    uint32_t size;          ///< Texels along a face: 64, 128, 256 or 512. Default: 128.
    pc_probe_update update; ///< Default: static.
    pc_probe_box box;
} pc_probe_desc;

typedef enum pc_probe_status {
    PC_PROBE_WAITING,     ///< It has no picture yet, and lights nothing.
    PC_PROBE_STALE,       ///< It shows its old picture until the new one is ready.
    PC_PROBE_CAPTURED,    ///< It shows the picture that was last asked for.
    PC_PROBE_UNSUPPORTED, ///< The device cannot draw it, so meshes keep the environment.
} pc_probe_status;

PC_API pc_probe_desc pc_probe_defaults(void);
/// Gives the node a copy of `probe`, or with NULL takes its probe away. What it has captured is kept, and goes stale
/// only if the size changes.
PC_API bool pc_node_set_probe(pc_engine *engine, pc_node node, const pc_probe_desc *probe, pc_error *err);
/// Asks for the whole of the node's probe to be captured again, by a later frame that draws its scene.
/// It fails if the node has no probe, as does the next function.
PC_API bool pc_probe_recapture(pc_engine *engine, pc_node node, pc_error *err);
PC_API bool pc_probe_get_status(pc_engine *engine, pc_node node, pc_probe_status *out, pc_error *err);

#endif
