#include "side/draw/particles.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool pc_light_particles(pc_picture *picture, pc_error *err) { return true; }
bool pc_record_particles(const pc_picture *picture, const pc_lens *lens, pc_particle_batch *out, pc_error *err) {
    return true;
}
bool pc_upload_particles(const pc_picture *picture, const pc_particle_batch *batch, pc_draw *draw, pc_error *err) {
    return true;
}
void pc_draw_particles(const pc_picture *picture, const pc_lens *lens, pc_draw *draw, pc_uniforms view) {}
