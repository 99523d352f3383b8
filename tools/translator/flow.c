// Lanes of a batch share one program counter. When a branch splits them, each group waits at its target, and the
// earliest block with lanes waiting always runs next. Working out ahead of time where lanes can be waiting (the
// "thread frontiers" of Diamos and others, 2011) leaves every branch that cannot split as a plain goto.
#include "function.h"

#include <string.h>

block *flow_next(const function *f, const block *from, block *target) {
    uint32_t limit = target ? target->index : f->block_count;
    for (uint32_t index = 0; index < limit; index++)
        if (from->waiting[index]) return f->blocks[index];
    return target;
}

block *flow_next_after_divergence(const function *f, const block *from) {
    block *earliest = from->edges[0].to;
    for (uint32_t i = 1; i < from->edge_count; i++)
        if (from->edges[i].to->index < earliest->index) earliest = from->edges[i].to;
    return flow_next(f, from, earliest);
}

static bool raise_flag(bool *flag) {
    bool changed = !*flag;
    *flag = true;
    return changed;
}

// Lanes that were waiting while `from` ran, and those just sent along `edges`, are still waiting while `next` runs.
static bool pass_on_waiting(const function *f, const block *from, const edge *edges, uint32_t count, block *next) {
    if (!next) return false;
    bool changed = false;
    for (uint32_t index = 0; index < f->block_count; index++)
        if (from->waiting[index] && index != next->index) changed |= raise_flag(&next->waiting[index]);
    for (uint32_t i = 0; i < count; i++) {
        block *target = edges[i].to;
        if (target != next) changed |= raise_flag(&next->waiting[target->index]);
        if (target != next || from->diverges) changed |= raise_flag(&target->gathers);
        target->joins |= from->waiting[target->index];
    }
    return changed;
}

static bool follow_edges(const function *f, const block *b) {
    bool changed = false;
    if (b->gathers || b->discards) changed |= pass_on_waiting(f, b, NULL, 0, flow_next(f, b, NULL));
    if (b->diverges) return pass_on_waiting(f, b, b->edges, b->edge_count, flow_next_after_divergence(f, b)) || changed;
    for (uint32_t i = 0; i < b->edge_count; i++)
        changed |= pass_on_waiting(f, b, &b->edges[i], 1, flow_next(f, b, b->edges[i].to));
    return changed;
}

static void find_waiting_lanes(const function *f) {
    for (uint32_t index = 0; index < f->block_count; index++) {
        block *b = f->blocks[index];
        memset(b->waiting, 0, f->block_count * sizeof(bool));
        b->gathers = b->joins = false;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = 0; index < f->block_count; index++) changed |= follow_edges(f, f->blocks[index]);
    }
}

static bool lanes_leave_apart(const function *f, uint32_t header, uint32_t latch) {
    for (uint32_t index = header; index <= latch; index++) {
        const block *b = f->blocks[index];
        for (uint32_t i = 0; i < b->edge_count; i++)
            if (b->edges[i].to->index > latch && b->edges[i].to->joins) return true;
    }
    return false;
}

bool flow_reads_kept_copy(const function *f, const node *n, const block *user) {
    if (!n->block || !user) return false;
    for (uint32_t latch = n->block->index; latch < user->index; latch++) {
        const block *b = f->blocks[latch];
        for (uint32_t i = 0; i < b->edge_count; i++) {
            uint32_t header = b->edges[i].to->index;
            if (header <= n->block->index && lanes_leave_apart(f, header, latch)) return true;
        }
    }
    return false;
}

// A phi reads each argument at the end of the block that it comes from.
static const block *place_of_use(const node *user, uint32_t argument) {
    return user->kind == NODE_PHI ? user->sources[argument] : user->block;
}

static bool varies_in(const function *f, const node *n, const block *user) {
    return n->varying || flow_reads_kept_copy(f, n, user);
}

static bool spread_variation(const function *f, block *b) {
    bool changed = false;
    for (node *n = b->nodes.first; n; n = n->next) {
        bool varies = n->kind == NODE_PHI && b->joins;
        for (uint32_t i = 0; i < n->argument_count && !varies && !n->varying; i++)
            varies = varies_in(f, n->arguments[i], place_of_use(n, i));
        if (varies) changed |= raise_flag(&n->varying);
    }
    for (uint32_t i = 0; i < b->edge_count; i++)
        if (b->edges[i].condition && varies_in(f, b->edges[i].condition, b)) changed |= raise_flag(&b->diverges);
    return changed;
}

static void mark_used(const function *f, node *n, const block *user);

static void mark_arguments_used(const function *f, const node *n) {
    for (uint32_t i = 0; i < n->argument_count; i++) mark_used(f, n->arguments[i], place_of_use(n, i));
}

static void mark_used(const function *f, node *n, const block *user) {
    n->kept |= flow_reads_kept_copy(f, n, user);
    if (raise_flag(&n->live)) mark_arguments_used(f, n);
}

void flow_analyse(function *f) {
    for (uint32_t index = 0; index < f->block_count; index++)
        f->blocks[index]->waiting = allocate(f->m, f->block_count, sizeof(bool));
    // Varying values make branches diverge, and those make more values vary.
    for (bool changed = true; changed;) {
        changed = false;
        find_waiting_lanes(f);
        for (uint32_t index = 0; index < f->block_count; index++) changed |= spread_variation(f, f->blocks[index]);
    }
    for (uint32_t index = 0; index < f->block_count; index++) {
        const block *b = f->blocks[index];
        for (const node *n = b->nodes.first; n; n = n->next)
            if (n->live) mark_arguments_used(f, n); // Stores are live from the start.
        for (uint32_t i = 0; i < b->edge_count; i++)
            if (b->edges[i].condition) mark_used(f, b->edges[i].condition, b);
    }
}
