#include "yard.h"

#include <string.h>

pc_node ground;

pc_material_desc matte(void) { return physical(0.5f, 0, 1); }

int yard_set_up(void **state) {
    stage_set_up(state);
    stage.view.shadows.cascade_size = 256;
    stage.view.shadows.face_size = 128;
    ground = add_square(matte());
    place(ground, (pc_vec3){0, 0, 0}, (pc_vec3){4, 4, 4});
    return 0;
}

pc_light_desc light_of(pc_light_kind kind) {
    pc_light_desc light = pc_light_defaults();
    light.kind = kind;
    light.intensity = kind == PC_LIGHT_DIRECTIONAL ? 2 : 16;
    return light;
}

pc_node add_slanting_light(pc_light_desc light) { return add_light(light, (pc_vec3){-2, 0, 2}, (pc_vec3){1, 0, -1}); }

void move_blocker(pc_node blocker, float y) {
    place(blocker, (pc_vec3){-1.5f, y, 1.5f}, (pc_vec3){0.25f, 0.25f, 0.25f});
}

pc_node add_blocker(pc_mesh_desc mesh, pc_material_desc material) {
    pc_node blocker = add_mesh(mesh, material);
    move_blocker(blocker, 0);
    return blocker;
}

void draw_shares(void) {
    static pc_rgba open[STAGE_SIDE][STAGE_SIDE];
    stage.view.shadows.enabled = false;
    draw();
    memcpy(open, stage.pixels, sizeof open);
    stage.view.shadows.enabled = true;
    draw();
    for (int y = 0; y < STAGE_SIDE; y++)
        for (int x = 0; x < STAGE_SIDE; x++)
            stage.pixels[y][x].r = open[y][x].r > 0 ? stage.pixels[y][x].r / open[y][x].r : 1;
}

float share_at(float x, float y) {
    draw_shares();
    return pixel_at(x, y).r;
}
