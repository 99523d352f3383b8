#include "slow_device.h"

#include "device/front.h"

read_backs reads;
static const struct pc_backend_functions *real;
static struct pc_backend_functions slow;

static bool request(void *self, pc_device_readback *readback, pc_surface surface, pc_rect rect, pc_error *err) {
    reads.requests++;
    return reads.are_refused ? pc_fail(err, PC_ERROR_DEVICE, "the device is sulking")
                             : real->request_read(self, readback, surface, rect, err);
}

static bool is_ready(void *self, pc_device_readback *readback) {
    return !reads.are_late && real->read_is_ready(self, readback);
}

static bool collect(void *self, pc_device_readback *readback, void *data, size_t size, pc_error *err) {
    reads.stalls += reads.are_late;
    return real->collect_read(self, readback, data, size, err);
}

static void use_functions(const struct pc_backend_functions *functions) { stage.engine->device->functions = functions; }

int slow_set_up(void **state) {
    real = stage.engine->device->functions;
    slow = *real;
    slow.request_read = request;
    slow.read_is_ready = is_ready;
    slow.collect_read = collect;
    use_functions(&slow);
    reads = (read_backs){0};
    return stage_set_up(state);
}

int slow_tear_down(void **state) {
    const int status = stage_tear_down(state);
    use_functions(real);
    return status;
}

void draw_unread(void) {
    assert_ok(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err)
              && pc_frame_wait(stage.engine, &err));
}

pc_node add_patch(pc_rgb color, float x, float y, float z, float half) {
    pc_material_desc paint = physical(0, 1, 1);
    paint.emissive = color;
    pc_node node = add_square(paint);
    place(node, (pc_vec3){x, y, z}, (pc_vec3){half, half, 1});
    return node;
}

pc_node add_posed_patch(float x, float y, float half) {
    const pc_influences influences[4] = {{.weights = {1}}, {.weights = {1}}, {.weights = {1}}, {.weights = {1}}};
    pc_mesh_desc mesh = square_desc();
    mesh.influence_sets = 1;
    mesh.influences = influences;
    pc_node node = add_mesh(mesh, unlit(1, 0, 0)), joint = add_node(pc_node_defaults());
    assert_ok(pc_node_set_skin(stage.engine, node, &(pc_skin_desc){PC_STAMP, 1, &joint, NULL}, &err));
    place(joint, (pc_vec3){x, y, 0}, (pc_vec3){half, half, 1});
    return node;
}
