/// Asking what a pixel shows. Only a frame with a question draws anything for it, and the answer comes without a stall.
#ifndef PETRICHOR_PICK_H
#define PETRICHOR_PICK_H

#include <petrichor/scene.h>

/// Refers to a question until it is answered, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_pick {
    uint32_t slot, generation;
} pc_pick;

typedef struct pc_pick_answer {
    bool is_ready;
    pc_node node; ///< {0} for nothing. It may have been destroyed since.
    uint32_t part, instance;
} pc_pick_answer;

/// Asks about a pixel of the target, from its top left, in the next view that draws the scene. A hole in a masked
/// material shows what is behind it, and a blended surface counts however clear it is.
PC_API bool pc_scene_pick(pc_engine *engine, pc_scene scene, uint32_t x, uint32_t y, pc_pick *out, pc_error *err);
/// Sets `out->is_ready` once the device has the answer; with `wait`, as soon as the frame has been ended. If that
/// frame failed, this fails with its error. Either way, the question is then gone.
PC_API bool pc_pick_collect(pc_engine *engine, pc_pick question, bool wait, pc_pick_answer *out, pc_error *err);
/// For a question that is no longer wanted. Does nothing for {0} or one that is already gone.
PC_API void pc_pick_cancel(pc_engine *engine, pc_pick question);

#endif
