// The window and its loop.
#include "sound.h"

#include <petrichor/window.h>
#include <stdio.h>

// Rain fills what the camera sees, so the camera takes the window's shape.
static void fit_camera(game *g, const pc_window_frame *frame) {
    pc_side_desc world = pc_side_defaults();
    TRY(g, pc_side_get, g->side, &world);
    world.camera.aspect = (float)frame->width / (float)frame->height;
    TRY(g, pc_side_set, g->side, &world);
}

static void play(pc_window *window, game *g, sound *s) {
    pc_window_frame frame;
    while (!g->err.code && pc_window_begin_frame(window, &frame, &g->err)) {
        if (frame.close_requested || frame.input->keys[PC_KEY_ESCAPE].pressed) return;
        if (frame.input->keys[PC_KEY_R].pressed) game_restart(g);
        fit_camera(g, &frame);
        for (const pc_input *input; (input = pc_window_step(window));) {
            game_step(g, input);
            sound_listen(s, g);
        }
        game_draw(g, frame.target, frame.blend, frame.scale);
        if (!g->err.code) pc_window_present(window, &g->err);
    }
}

int main(void) {
    pc_window_desc desc = pc_window_defaults();
    desc.title = "The cistern";
    pc_window *window = NULL;
    game g = {0};
    sound s;
    if (pc_window_create(&desc, &window, &g.err)) {
        game_start(&g, pc_window_engine(window));
        sound_open(&s);
        play(window, &g, &s);
        sound_close(&s);
    }
    if (g.err.code) fprintf(stderr, "platformer: %s\n", g.err.message);
    pc_window_destroy(window);
    return g.err.code ? 1 : 0;
}
