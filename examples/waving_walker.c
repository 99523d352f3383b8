// A figure that starts to walk, then waves and smiles without breaking its stride, shown at five moments.
#include <petrichor/petrichor.h>

#include <stdio.h>

enum { MOMENTS = 5, WAVE_LAYER = 0, SMILE_LAYER = 1 };
static const float WALKING_SPEED = 1.3f, SECONDS_APART = 0.8f;

// The first failure is kept, and makes all later calls do nothing.
typedef struct stage {
    pc_engine *engine;
    pc_scene scene;
    pc_model figure;
    pc_rig rig;
    pc_error err;
} stage;

#define TRY(s, function, ...) ((void)((s)->err.code || function((s)->engine, __VA_ARGS__, &(s)->err)))

static pc_playback clip_named(stage *s, const char *name) {
    pc_playback playback = pc_playback_defaults();
    TRY(s, pc_rig_find_clip, s->rig, name, &playback.clip);
    return playback;
}

// Fades in a clip that drives only the joint `top` and those under it.
static void add_layer(stage *s, pc_player player, uint32_t index, const char *clip, const char *top) {
    pc_layer layer = pc_layer_defaults();
    layer.playback = clip_named(s, clip);
    layer.weight = 0;
    TRY(s, pc_mask_from_branch, s->rig, top, &layer.mask);
    TRY(s, pc_player_set_layer, player, index, &layer);
    TRY(s, pc_player_fade_layer, player, index, 1, 1.2f);
}

// A game would call pc_scene_animate() once a frame. Here each copy is advanced by itself, to a moment of its own.
static void add_walker(stage *s, float seconds) {
    const float first_wave = 1, crossfade = 0.3f, facing_across = 0.7f;
    pc_node root = {0};
    pc_player player = {0};
    TRY(s, pc_model_place, s->figure, s->scene, &root);
    TRY(s, pc_model_player, root, &player);

    pc_playback idle = clip_named(s, "idle"), walk = clip_named(s, "walk");
    TRY(s, pc_player_play, player, &idle, 0);
    TRY(s, pc_player_play, player, &walk, crossfade);
    TRY(s, pc_player_advance, player, seconds < first_wave ? seconds : first_wave);
    if (seconds > first_wave) {
        add_layer(s, player, WAVE_LAYER, "wave", "right arm");
        add_layer(s, player, SMILE_LAYER, "smile", "face");
        TRY(s, pc_player_advance, player, seconds - first_wave);
    }

    pc_transform place = pc_transform_identity();
    place.translation.x = WALKING_SPEED * seconds;
    place.rotation = pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, facing_across);
    TRY(s, pc_node_set_transform, root, place);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: waving_walker FIGURE.glb OUT.png\n");
        return 2;
    }
    pc_engine_desc setup = pc_engine_defaults();
    pc_view_desc view = pc_view_defaults();
    view.position = (pc_vec3){0, 0.1f, 1};
    view.camera.vertical_fov = 0.35f;

    stage s = {0};
    pc_image image = {0};
    pc_engine_create(&setup, &s.engine, &s.err);
    TRY(&s, pc_scene_create, &s.scene);
    TRY(&s, pc_model_load, argv[1], NULL, &s.figure);
    TRY(&s, pc_model_rig, s.figure, &s.rig);
    for (int i = 0; i < MOMENTS; i++) add_walker(&s, SECONDS_APART * (float)i);
    TRY(&s, pc_scene_animate, s.scene, 0);
    TRY(&s, pc_scene_render, s.scene, &view, &image);
    TRY(&s, pc_image_save_png, image, argv[2]);
    if (s.err.code) fprintf(stderr, "waving_walker: %s\n", s.err.message);
    pc_engine_destroy(s.engine);
    return s.err.code ? 1 : 0;
}
