#include "frame/graph.h"

#include "base/system.h"

#include <assert.h>
#include <string.h>

typedef struct pc_graph_resource {
    const char *name;
    pc_target_shape shape;
    pc_device_texture *texture; // Of a pooled target: NULL until a pass that uses it runs.
    bool imported;
    bool written; // While checking: by a pass so far.
    bool needed;  // While culling: its contents at this point will be read.
} resource_state;

typedef struct pc_graph_step {
    pc_graph_pass pass; // Its reads include the attachments that it keeps.
    bool is_plan, live, depth_is_needed, begun;
    pc_pass_stats stats;
} step;

static resource_state *state_of(const pc_graph *graph, pc_resource resource) {
    assert(resource && resource <= graph->resources.count);
    return &graph->resources.items[resource - 1];
}

// The colour attachments, and then the depth attachment if there is one.
static uint32_t attachment_count(const pc_graph_pass *pass) { return pass->color_count + !!pass->depth.resource; }
static const pc_attachment *attachment_of(const pc_graph_pass *pass, uint32_t index) {
    return index < pass->color_count ? &pass->colors[index] : &pass->depth;
}

void pc_graph_init(pc_graph *graph, const pc_allocator *allocator, pc_device *device) {
    *graph = (pc_graph){
        .allocator = allocator,
        .device = device,
        .arena = {.allocator = allocator},
        .pool = {.allocator = allocator, .device = device},
    };
}

void pc_graph_release(pc_graph *graph) {
    pc_target_pool_release(&graph->pool);
    pc_arena_release(&graph->arena);
    pc_release(graph->allocator, graph->resources.items);
    pc_release(graph->allocator, graph->steps.items);
}

void pc_graph_reset(pc_graph *graph) {
    pc_arena_reset(&graph->arena);
    graph->resources.count = graph->steps.count = 0;
    graph->stats = (pc_frame_stats){0};
}

// ---- Declaring

static bool add_resource(pc_graph *graph, resource_state state, pc_resource *out, pc_error *err) {
    state.name = pc_arena_copy_text(&graph->arena, state.name, strlen(state.name), err);
    if (!state.name || !pc_array_push(graph->allocator, &graph->resources, state, err)) return false;
    *out = (pc_resource)graph->resources.count;
    return true;
}

bool pc_graph_add_target(pc_graph *graph, const char *name, pc_target_shape shape, pc_resource *out, pc_error *err) {
    return add_resource(graph, (resource_state){.name = name, .shape = shape}, out, err);
}

static pc_resource find_import(const pc_graph *graph, const pc_device_texture *texture) {
    for (pc_resource resource = 1; resource <= graph->resources.count; resource++)
        if (state_of(graph, resource)->imported && state_of(graph, resource)->texture == texture) return resource;
    return 0;
}

bool pc_graph_import(pc_graph *graph, const char *name, pc_device_texture *texture, pc_resource *out, pc_error *err) {
    *out = find_import(graph, texture);
    if (*out) return true;
    const pc_device_texture_desc *desc = pc_device_describe_texture(texture);
    const pc_target_shape shape = {desc->width, desc->height, desc->format};
    return add_resource(graph, (resource_state){name, shape, texture, .imported = true, .written = true}, out, err);
}

void pc_graph_forget(pc_graph *graph, const pc_device_texture *texture) {
    pc_resource resource = find_import(graph, texture);
    if (resource) state_of(graph, resource)->texture = NULL;
}

pc_target_shape pc_graph_shape(const pc_graph *graph, pc_resource resource) { return state_of(graph, resource)->shape; }

static bool copy_reads(pc_graph *graph, const pc_graph_pass *pass, pc_graph_pass *copy, pc_error *err) {
    size_t most = (size_t)pass->read_count + attachment_count(pass);
    pc_resource *reads = pc_arena_allocate(&graph->arena, most, sizeof *reads, err);
    if (!reads) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < pass->read_count; i++)
        if (pass->reads[i]) reads[count++] = pass->reads[i];
    uint32_t sampled_count = count;
    for (uint32_t i = 0; i < attachment_count(pass); i++) {
        const pc_attachment *attachment = attachment_of(pass, i);
        for (uint32_t j = 0; j < sampled_count; j++)
            if (reads[j] == attachment->resource)
                return pc_fail(err, PC_ERROR_ARGUMENT, "pass \"%s\" reads \"%s\" while it draws into it", pass->name,
                               state_of(graph, reads[j])->name);
        if (attachment->load == PC_LOAD_KEEP) reads[count++] = attachment->resource;
    }
    copy->reads = reads;
    copy->read_count = count;
    return true;
}

bool pc_graph_add_pass(pc_graph *graph, const pc_graph_pass *pass, pc_error *err) {
    step added = {.pass = *pass};
    added.pass.name = added.stats.name = pc_arena_copy_text(&graph->arena, pass->name, strlen(pass->name), err);
    void *data = pc_arena_allocate(&graph->arena, 1, pass->data_size, err);
    if (!added.pass.name || !data || !copy_reads(graph, pass, &added.pass, err)) return false;
    added.pass.data = pass->data_size ? memcpy(data, pass->data, pass->data_size) : NULL;
    return pc_array_push(graph->allocator, &graph->steps, added, err);
}

bool pc_graph_add_plan(pc_graph *graph, pc_pass_function *plan, const void *data, size_t size, pc_error *err) {
    if (!pc_graph_add_pass(graph, &(pc_graph_pass){.name = "plan", .run = plan, .data = data, .data_size = size}, err))
        return false;
    graph->steps.items[graph->steps.count - 1].is_plan = true;
    return true;
}

// ---- Planning

static bool carry_out_plans(pc_graph *graph, pc_error *err) {
    size_t count = graph->steps.count;
    step *declared = pc_arena_allocate(&graph->arena, count, sizeof *declared, err);
    if (!declared) return false;
    if (count) memcpy(declared, graph->steps.items, count * sizeof *declared);
    graph->steps.count = 0;
    for (const step *next = declared; next < declared + count; next++)
        if (next->is_plan ? !next->pass.run(graph, next->pass.data, err)
                          : !pc_array_push(graph->allocator, &graph->steps, *next, err))
            return false;
    return true;
}

static bool check_exists(const pc_graph_pass *pass, const resource_state *state, pc_error *err) {
    if (!state->imported || state->texture) return true;
    return pc_fail(err, PC_ERROR_HANDLE, "pass \"%s\" uses \"%s\", which was destroyed", pass->name, state->name);
}

static bool check_pass(pc_graph *graph, const pc_graph_pass *pass, pc_error *err) {
    for (uint32_t i = 0; i < pass->read_count; i++) {
        const resource_state *state = state_of(graph, pass->reads[i]);
        if (!check_exists(pass, state, err)) return false;
        if (!state->written)
            return pc_fail(err, PC_ERROR_ARGUMENT, "pass \"%s\" reads \"%s\", which no earlier pass writes", pass->name,
                           state->name);
    }
    for (uint32_t i = 0; i < attachment_count(pass); i++) {
        resource_state *state = state_of(graph, attachment_of(pass, i)->resource);
        if (!check_exists(pass, state, err)) return false;
        state->written = true;
    }
    return true;
}

// Called from the last pass to the first. A write satisfies the reads after it, and its own reads become needs.
static void cull_step(pc_graph *graph, step *current) {
    const pc_graph_pass *pass = &current->pass;
    current->live = pass->always_runs;
    for (uint32_t i = 0; i < attachment_count(pass); i++) {
        resource_state *state = state_of(graph, attachment_of(pass, i)->resource);
        bool needed = state->needed || state->imported;
        current->live |= needed;
        if (i == pass->color_count) current->depth_is_needed = needed;
        state->needed = false;
    }
    for (uint32_t i = 0; current->live && i < pass->read_count; i++) state_of(graph, pass->reads[i])->needed = true;
}

// ---- Running

pc_device_texture *pc_graph_texture(const pc_graph *graph, pc_resource resource) {
    return resource ? state_of(graph, resource)->texture : NULL;
}

static pc_surface surface_of(const pc_graph *graph, const pc_attachment *attachment) {
    return (pc_surface){pc_graph_texture(graph, attachment->resource), attachment->layer, attachment->level};
}

void pc_graph_begin_pass(pc_graph *graph) {
    const pc_graph_pass *pass = &graph->running->pass;
    pc_device_pass desc = {
        .name = pass->name,
        .color_count = pass->color_count,
        .depth = {.surface = surface_of(graph, &pass->depth),
                  .load = pass->depth.load,
                  .clear_depth = pass->depth.clear[0],
                  .discard = !graph->running->depth_is_needed},
    };
    for (uint32_t i = 0; i < pass->color_count; i++) {
        desc.colors[i].surface = surface_of(graph, &pass->colors[i]);
        desc.colors[i].load = pass->colors[i].load;
        memcpy(desc.colors[i].clear, pass->colors[i].clear, sizeof desc.colors[i].clear);
    }
    pc_device_begin_pass(graph->device, &desc);
    graph->running->begun = true;
}

void pc_graph_draw(pc_graph *graph, const pc_draw *draw, pc_topology topology) {
    pc_device_draw(graph->device, draw);
    graph->running->stats.draws++;
    if (topology == PC_TOPOLOGY_TRIANGLES)
        graph->running->stats.triangles += (uint64_t)(draw->count / 3) * draw->instance_count;
}

static bool run_step(pc_graph *graph, step *current, pc_error *err) {
    const pc_graph_pass *pass = &current->pass;
    for (uint32_t i = 0; i < attachment_count(pass); i++) {
        resource_state *state = state_of(graph, attachment_of(pass, i)->resource);
        if (!state->texture) state->texture = pc_target_pool_borrow(&graph->pool, state->shape, err);
        if (!state->texture) return pc_fail_within(err, "target \"%s\"", state->name);
    }
    double start = graph->times_passes ? pc_system_seconds() : 0;
    graph->running = current;
    bool ok = pass->run(graph, pass->data, err);
    graph->running = NULL;
    if (current->begun) ok = pc_device_end_pass(graph->device, ok ? err : NULL) && ok;
    if (!ok || !graph->times_passes) return ok;
    ok = pc_device_finish(graph->device, err);
    current->stats.seconds = pc_system_seconds() - start;
    return ok;
}

bool pc_graph_run(pc_graph *graph, pc_error *err) {
    if (!carry_out_plans(graph, err)) return false;
    step *steps = graph->steps.items;
    size_t count = graph->steps.count;
    for (size_t i = 0; i < count; i++)
        if (!check_pass(graph, &steps[i].pass, err)) return false;
    for (size_t i = count; i-- > 0;) cull_step(graph, &steps[i]);

    pc_pass_stats *stats = pc_arena_allocate(&graph->arena, count, sizeof *stats, err);
    // Without this wait, the first pass would be charged for earlier frames.
    if (!stats || (graph->times_passes && !pc_device_finish(graph->device, err))) return false;
    uint32_t ran = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (!steps[i].live) continue;
        ok = run_step(graph, &steps[i], err);
        stats[ran++] = steps[i].stats;
    }
    pc_target_pool_end_frame(&graph->pool);
    if (ok) graph->stats = (pc_frame_stats){stats, ran, (uint32_t)count - ran};
    return ok;
}
