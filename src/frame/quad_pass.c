// A user's own pass: a clear and some rectangles.
#include "frame/quads.h"

pc_quad_desc pc_quad_defaults(void) {
    return (pc_quad_desc){
        .stamp = PC_STAMP,
        .max = {1, 1},
        .color = {1, 1, 1, 1},
        .uv_max = {1, 1},
        .sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_LINEAR),
    };
}

pc_pass_desc pc_pass_defaults(void) { return (pc_pass_desc){.stamp = PC_STAMP, .name = "pass"}; }

static bool add_pass(pc_engine *engine, const pc_pass_desc *desc, pc_error *err) {
    const char *name = desc->name ? desc->name : "pass";
    pc_quad_list list;
    if (!pc_quad_list_begin(engine, desc->target, &list, err)
        || (desc->clear && !pc_quad_list_clear_to(&list, desc->clear_color, err)))
        return pc_fail_within(err, "pass \"%s\"", name);
    if (desc->quad_count && !desc->quads)
        return pc_fail(err, PC_ERROR_ARGUMENT, "pass \"%s\" counts %u quads but has none", name, desc->quad_count);
    for (uint32_t i = 0; i < desc->quad_count; i++)
        if (!pc_quad_list_add(&list, &desc->quads[i], 0, err))
            return pc_fail_within(err, "pass \"%s\", quad %u", name, i);
    return pc_quad_list_end(&list, name, err);
}

bool pc_frame_add_pass(pc_engine *engine, const pc_pass_desc *desc, pc_error *err) {
    return pc_frame_continue_if(engine,
                                pc_frame_check_open(engine, err) && pc_check_stamp(desc->stamp, "pass", err)
                                    && add_pass(engine, desc, err),
                                err);
}
