// How far the GPU has come, by fences.
#include "device/gl/context.h"

#include <string.h>

void pc_gl_place_fence(pc_gl *gl, GLsync *fence) {
    if (*fence) gl->DeleteSync(*fence);
    *fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

// A wait that fails counts as passed, so that nobody polls a lost context for ever.
bool pc_gl_has_passed(pc_gl *gl, GLsync fence) { return gl->ClientWaitSync(fence, 0, 0) != GL_TIMEOUT_EXPIRED; }

static void retire_fences(pc_gl *gl) {
    while (gl->fence_count && pc_gl_has_passed(gl, gl->fences[0].sync)) {
        gl->completed = gl->fences[0].point;
        gl->DeleteSync(gl->fences[0].sync);
        memmove(gl->fences, gl->fences + 1, --gl->fence_count * sizeof gl->fences[0]);
    }
}

void pc_gl_submit(void *self, uint64_t point) {
    pc_gl *gl = self;
    if (!pc_gl_enter(gl, NULL)) return;
    retire_fences(gl);
    // With no room left, the newest fence moves on to this point, and its own is reported a little late.
    if (gl->fence_count < PC_GL_MAX_FENCES) gl->fences[gl->fence_count++].sync = NULL;
    struct pc_gl_fence *newest = &gl->fences[gl->fence_count - 1];
    pc_gl_place_fence(gl, &newest->sync);
    newest->point = point;
    gl->Flush();
    gl->mid_frame = false;
    pc_gl_leave(gl, true);
}

uint64_t pc_gl_completed(void *self) {
    pc_gl *gl = self;
    if (gl->fence_count && pc_gl_enter(gl, NULL)) {
        retire_fences(gl);
        pc_gl_leave(gl, true);
    }
    return gl->completed;
}

bool pc_gl_finish(void *self, pc_error *err) {
    pc_gl *gl = self;
    if (!pc_gl_enter(gl, err)) return false;
    gl->Finish();
    retire_fences(gl);
    gl->mid_frame = false;
    return pc_gl_leave(gl, pc_gl_check(gl, "drawing", err));
}
