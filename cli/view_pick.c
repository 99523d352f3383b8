// Naming the node under a click.
#include "view.h"

#include <stdio.h>

bool picker_ask(picker *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, pc_error *err) {
    pc_vec2 at = frame->input->mouse.position;
    if (at.x < 0 || at.y < 0 || at.x >= (float)frame->width || at.y >= (float)frame->height) return true;
    pc_pick_cancel(engine, self->question);
    return pc_scene_pick(engine, set->info.scene, (uint32_t)at.x, (uint32_t)at.y, &self->question, err);
}

// A node without a name goes by that of the nearest above it that has one.
static const char *name_of(pc_engine *engine, pc_node node) {
    if (!node.generation) return "nothing";
    for (pc_node_info info; pc_node_describe(engine, node, &info, NULL); node = info.parent)
        if (*info.name) return info.name;
    return "a node with no name";
}

bool picker_listen(picker *self, pc_engine *engine, status *shown, pc_error *err) {
    if (!self->question.generation) return true;
    pc_pick_answer answer = {0};
    bool ok = pc_pick_collect(engine, self->question, false, &answer, err);
    if (!ok || answer.is_ready) self->question = (pc_pick){0};
    if (!ok || !answer.is_ready) return ok;
    char name[LONGEST_LABEL];
    snprintf(name, sizeof name, answer.instance ? "%.1024s, instance %u" : "%.1024s", name_of(engine, answer.node),
             answer.instance);
    status_notify(shown, "Picked", name);
    return true;
}
