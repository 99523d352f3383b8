// Puts a mesh's influences and morph targets on the device.
#include "scene/deform/motion.h"

enum { LAYER_SIZE = PC_LIST_WIDTH * PC_LIST_LAYER_ROWS };

static pc_vec4 vector_at(const pc_mesh_motion *motion, const pc_mesh_desc *desc, size_t column, size_t vertex) {
    size_t per_target = pc_columns_per_target(motion), target_columns = per_target * desc->target_count;
    if (column < target_columns) {
        const pc_morph_target *target = &desc->targets[column / per_target];
        const pc_vec3 *arrays[] = {target->positions, motion->moves_normals ? target->normals : target->tangents,
                                   target->tangents};
        const pc_vec3 *shifts = arrays[column % per_target];
        return shifts ? pc_vec4_of_vec3(shifts[vertex], 0) : (pc_vec4){0};
    }
    column -= target_columns;
    const pc_influences *set = &motion->influences.items[(1 + column / 2) * desc->vertex_count + vertex];
    if (column % 2) return (pc_vec4){set->weights[0], set->weights[1], set->weights[2], set->weights[3]};
    return (pc_vec4){set->joints[0], set->joints[1], set->joints[2], set->joints[3]};
}

static bool reserve_texture(pc_device *device, pc_mesh_motion *motion, size_t size, pc_error *err) {
    // Shaders count the vectors in 32-bit integers.
    size_t most =
        (size_t)pc_min_u32(pc_device_capabilities(device)->max_array_layers, INT32_MAX / LAYER_SIZE) * LAYER_SIZE;
    if (size > most)
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "mesh has %zu vectors of targets and influences; the device holds %zu", size, most);
    const pc_device_texture_desc *old = motion->texture ? pc_device_describe_texture(motion->texture) : NULL;
    if (old && (size_t)old->width * old->height * old->layers >= size) return true;
    uint32_t rows = (uint32_t)((size + PC_LIST_WIDTH - 1) / PC_LIST_WIDTH);
    const pc_device_texture_desc desc = {
        .kind = PC_TEXTURE_ARRAY,
        .format = PC_FORMAT_RGBA32F,
        .width = pc_min_u32((uint32_t)size, PC_LIST_WIDTH),
        .height = pc_min_u32(rows, PC_LIST_LAYER_ROWS),
        .layers = (rows + PC_LIST_LAYER_ROWS - 1) / PC_LIST_LAYER_ROWS,
        .levels = 1,
    };
    pc_device_destroy_texture(device, motion->texture);
    motion->texture = NULL;
    return pc_device_create_texture(device, &desc, &motion->texture, err);
}

static bool fill_texture(pc_device *device, pc_mesh_motion *motion, const pc_mesh_desc *desc, uint32_t size,
                         pc_error *err) {
    for (uint32_t start = 0; start < size; start += PC_LIST_WIDTH) {
        uint32_t width = pc_min_u32(size - start, PC_LIST_WIDTH);
        for (uint32_t x = 0; x < width; x++)
            motion->row.items[x] =
                vector_at(motion, desc, (start + x) / desc->vertex_count, (start + x) % desc->vertex_count);
        const pc_surface layer = {.texture = motion->texture, .layer = start / LAYER_SIZE};
        const pc_rect row = {0, (int32_t)(start % LAYER_SIZE / PC_LIST_WIDTH), (int32_t)width, 1};
        if (!pc_device_write_texture(device, layer, &row, motion->row.items, err)) return false;
    }
    return true;
}

bool pc_motion_upload(pc_engine *engine, pc_mesh_motion *motion, const pc_mesh_desc *desc, pc_error *err) {
    size_t columns = (size_t)pc_columns_per_target(motion) * desc->target_count;
    if (motion->set_count) {
        const pc_buffer_desc first_set = {.size = desc->vertex_count * sizeof(pc_influences),
                                          .dynamic = desc->dynamic,
                                          .data = motion->influences.items};
        if (!pc_stream_write(engine->device, &motion->first_set, first_set, err)) return false;
        columns += 2 * (size_t)(motion->set_count - 1);
    }
    size_t size = columns * desc->vertex_count;
    return !size
           || (reserve_texture(engine->device, motion, size, err)
               && pc_array_reserve(&engine->context.allocator, &motion->row, pc_min_u32((uint32_t)size, PC_LIST_WIDTH),
                                   err)
               && fill_texture(engine->device, motion, desc, (uint32_t)size, err));
}
