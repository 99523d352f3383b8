// One stage as a C function. A value that varies is an array of PC_PARTS vectors, and its statements go through
// EACH. One that does not is a single vector with equal lanes, so both kinds share one set of operations.
#include "write.h"

static const char *type_name(const node *n) { return n->is_float ? "vfloat" : "vint"; }
static const char *select_name(const node *n) { return n->is_float ? "vf_select" : "vi_select"; }

// The text that reads `n` from the block `user`.
static const char *use_text(const function *f, const node *n, const block *user) {
    if (n->kind == NODE_LITERAL) return n->form;
    if (flow_reads_kept_copy(f, n, user)) return text(f->m, "kept%u[k]", n->number);
    return text(f->m, "v%u%s", n->number, n->varying ? "[k]" : "");
}

const char *constant_text(const function *f, const node *n) { return use_text(f, n, NULL); }

static uint32_t used_results(const node *call) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < PC_COUNT_OF(call->results); i++)
        if (call->results[i] && call->results[i]->live) bits |= 1u << i;
    return bits;
}

static void write_form(FILE *out, const function *f, const node *n) {
    bool uniform_index =
        n->uniform_form && !n->arguments[0]->varying && !flow_reads_kept_copy(f, n->arguments[0], n->block);
    for (const char *c = uniform_index ? n->uniform_form : n->form; *c; c++) {
        if (*c != '$')
            fputc(*c, out);
        else if (*++c == 'm') // With nobody waiting, the only lanes that are off have been discarded.
            fputs(flow_next(f, n->block, NULL) ? "active[k]" : "vi(-1)", out);
        else if (*c == 'c')
            fprintf(out, "%u", used_results(n));
        else
            fputs(use_text(f, n->arguments[*c - '0'], n->block), out);
    }
}

static void write_node(FILE *out, const function *f, const node *n) {
    bool each = n->kind == NODE_STATEMENT || (n->varying && n->kind != NODE_CALL);
    fputs(each ? "    EACH(" : "    ", out);
    if (n->kind == NODE_VALUE || n->kind == NODE_PHI) fprintf(out, "%s = ", use_text(f, n, n->block));
    if (n->kind == NODE_PHI)
        fprintf(out, "next%u%s", n->number, n->varying ? "[k]" : "");
    else
        write_form(out, f, n);
    fputs(each ? ");\n" : ";\n", out);
    if (n->kept)
        fprintf(out, "    EACH(kept%u[k] = %s(active[k], %s, kept%u[k]));\n", n->number, select_name(n),
                use_text(f, n, n->block), n->number);
}

void write_constants(FILE *out, const function *f) {
    for (const node *n = f->constants.first; n; n = n->next) {
        if (!n->live) continue;
        fprintf(out, "    const %s v%u = ", type_name(n), n->number);
        write_form(out, f, n);
        fputs(";\n", out);
    }
}

static void write_declarations(FILE *out, const block *b) {
    if (b->gathers) fprintf(out, "    vint waiting%u[PC_PARTS] = {0};\n", b->index);
    for (const node *n = b->nodes.first; n; n = n->next) {
        if (!n->live || (n->kind != NODE_VALUE && n->kind != NODE_PHI)) continue;
        const char *parts = n->varying ? "[PC_PARTS]" : "";
        fprintf(out, "    %s v%u%s", type_name(n), n->number, parts);
        if (n->kind == NODE_PHI) fprintf(out, ", next%u%s = {0}", n->number, parts);
        if (n->kept) fprintf(out, ", kept%u[PC_PARTS] = {0}", n->number);
        fputs(";\n", out);
    }
}

static void write_goto(FILE *out, const block *target) {
    if (target)
        fprintf(out, "goto block%u;\n", target->index);
    else
        fputs("return;\n", out);
}

// Hands `lanes` of the block `from` over to `to`, with the values of its phis. The first to arrive need no mask, since
// any lanes that come later write over them.
static void write_arrival(FILE *out, const function *f, const block *from, const block *to, const char *lanes) {
    for (const node *phi = to->nodes.first; phi; phi = phi->next) {
        for (uint32_t i = 0; phi->live && phi->kind == NODE_PHI && i < phi->argument_count; i++) {
            if (phi->sources[i] != from) continue;
            const char *value = use_text(f, phi->arguments[i], from);
            if (from->waiting[to->index])
                value = text(f->m, "%s(%s, %s, next%u[k])", select_name(phi), lanes, value, phi->number);
            fprintf(out, phi->varying ? "        EACH(next%u[k] = %s);\n" : "        next%u = %s;\n", phi->number,
                    value);
        }
    }
    if (to->gathers)
        fprintf(out, "        EACH(waiting%u[k] %s %s);\n", to->index, from->waiting[to->index] ? "|=" : "=", lanes);
}

static void write_divergent_branch(FILE *out, const function *f, const block *b) {
    fputs("    {\n", out);
    for (const edge *e = b->edges; e < b->edges + b->edge_count; e++)
        write_arrival(out, f, b, e->to, text(f->m, "active[k] & %s", use_text(f, e->condition, b)));
    fputs("        ", out);
    write_goto(out, flow_next_after_divergence(f, b));
    fputs("    }\n", out);
}

static void write_uniform_branch(FILE *out, const function *f, const block *b) {
    for (const edge *e = b->edges; e < b->edges + b->edge_count; e++) {
        bool last = e + 1 == b->edges + b->edge_count;
        fputs(last ? "    {\n" : text(f->m, "    if (%s[0]) {\n", use_text(f, e->condition, b)), out);
        write_arrival(out, f, b, e->to, "active[k]");
        fputs("        ", out);
        write_goto(out, flow_next(f, b, e->to));
        fputs("    }\n", out);
    }
}

static void write_block(FILE *out, const function *f, const block *b) {
    fprintf(out, "block%u:\n", b->index);
    if (b->gathers) fprintf(out, "    EACH(active[k] = waiting%u[k]; waiting%u[k] = vi(0));\n", b->index, b->index);
    // Leaving out a block that no lane wants saves time and ends loops. The exit has neither to gain.
    if (b->gathers && b->label) {
        fputs("    if (!pc_any(active)) ", out);
        write_goto(out, flow_next(f, b, NULL));
    }
    for (const node *n = b->nodes.first; n; n = n->next)
        if (n->live) write_node(out, f, n);
    if (b->discards) fputs("    EACH(batch->covered[k] &= ~active[k]);\n", out);
    if (!b->edge_count) {
        fputs("    ", out);
        write_goto(out, flow_next(f, b, NULL));
    }
    (b->diverges ? write_divergent_branch : write_uniform_branch)(out, f, b);
}

void write_stage(FILE *out, const function *f) {
    fprintf(out, "PC_INLINE void %s_stage(pc_batch *batch, const pc_cpu_variant *variant) {\n", f->m->stage_name);
    fputs("    const uint32_t *constants = batch->bindings->constants, *const *blocks = batch->bindings->blocks;\n"
          "    const pc_cpu_sampler *samplers = batch->bindings->samplers;\n"
          "    vint active[PC_PARTS];\n",
          out);
    fputs(f->declarations, out);
    write_constants(out, f);
    for (uint32_t index = 0; index < f->block_count; index++) write_declarations(out, f->blocks[index]);
    fputs("    EACH(active[k] = vi(-1));\n", out);
    for (uint32_t index = 0; index < f->block_count; index++) write_block(out, f, f->blocks[index]);
    fputs("}\n\n", out);
}
