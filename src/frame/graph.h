// The frame graph. Passes declare what they read and write; the graph checks that, drops the passes whose work nobody
// reads, finds textures for the rest and runs them in order.
#pragma once

#include "base/arena.h"
#include "frame/target_pool.h"

#include <petrichor/frame.h>

// A texture as one frame knows it. 0 is none.
typedef uint32_t pc_resource;

typedef struct pc_attachment {
    pc_resource resource;
    pc_load load;          // PC_LOAD_KEEP counts as a read too.
    float clear[4];        // For depth, the first.
    uint32_t layer, level; // Of an imported texture.
} pc_attachment;

typedef struct pc_graph pc_graph;

// It makes the pipelines that it needs, calls pc_graph_begin_pass() and draws. The graph ends the pass.
typedef bool pc_pass_function(pc_graph *graph, const void *data, pc_error *err);

typedef struct pc_graph_pass {
    const char *name;
    const pc_resource *reads; // Any that are 0 are ignored.
    uint32_t read_count;
    uint32_t color_count;
    pc_attachment colors[PC_MAX_COLOR_TARGETS];
    pc_attachment depth;
    pc_pass_function *run;
    const void *data;
    size_t data_size;
    bool always_runs; // For one whose results leave the graph. With no attachments, it may run passes of its own.
} pc_graph_pass;

struct pc_graph {
    const pc_allocator *allocator;
    pc_device *device;
    pc_arena arena; // For anything that must last until the next frame begins.
    pc_target_pool pool;
    PC_ARRAY(struct pc_graph_resource) resources;
    PC_ARRAY(struct pc_graph_step) steps;
    struct pc_graph_step *running;
    bool times_passes;
    pc_frame_stats stats;
};

void pc_graph_init(pc_graph *graph, const pc_allocator *allocator, pc_device *device);
void pc_graph_release(pc_graph *graph);
// Forgets the last frame.
void pc_graph_reset(pc_graph *graph);

// A target from the pool, whose contents last for this frame only. Names are copied.
bool pc_graph_add_target(pc_graph *graph, const char *name, pc_target_shape shape, pc_resource *out, pc_error *err);
// A texture that outlives the frame, so that it can be read at once and passes that write it always run.
bool pc_graph_import(pc_graph *graph, const char *name, pc_device_texture *texture, pc_resource *out, pc_error *err);
// Says that a texture is about to be destroyed. If the frame has imported it, the frame will fail.
void pc_graph_forget(pc_graph *graph, const pc_device_texture *texture);
pc_target_shape pc_graph_shape(const pc_graph *graph, pc_resource resource);

// The name, the reads and the data are copied.
bool pc_graph_add_pass(pc_graph *graph, const pc_graph_pass *pass, pc_error *err);
// Keeps a place among the passes. When the frame ends, and before any pass runs, `plan` is called with a copy of the
// data, and the passes that it adds go there.
bool pc_graph_add_plan(pc_graph *graph, pc_pass_function *plan, const void *data, size_t size, pc_error *err);
bool pc_graph_run(pc_graph *graph, pc_error *err);

// For a pass as it runs; and pc_graph_texture() also after a live frame, until the next. It gives NULL for 0.
pc_device_texture *pc_graph_texture(const pc_graph *graph, pc_resource resource);
void pc_graph_begin_pass(pc_graph *graph);
void pc_graph_draw(pc_graph *graph, const pc_draw *draw, pc_topology topology);
