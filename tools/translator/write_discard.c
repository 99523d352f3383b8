// A function that tells whether a discard can be reached under given specialisation constants. If it cannot, the
// cpu back end settles visibility before it shades.
#include "write.h"

enum { DEEPEST_LOOK = 8 }; // Conditions nested deeper than this are taken as able to go either way.

static const char *may_be(const function *f, const node *n, bool wanted, int depth);

// A C expression that is false only if the edge is never taken.
static const char *may_take(const function *f, const block *from, const block *to, int depth) {
    const edge *e = from->edges;
    while (e->to != to) e++;
    return text(f->m, "(reached%u && %s)", from->index, e->condition ? may_be(f, e->condition, true, depth) : "true");
}

static const char *phi_may_be(const function *f, const node *phi, bool wanted, int depth) {
    const char *any = "false";
    for (uint32_t i = 0; i < phi->argument_count; i++) {
        if (phi->sources[i]->index >= phi->block->index) return "true"; // It comes round a loop.
        any = text(f->m, "%s || (%s && %s)", any, may_take(f, phi->sources[i], phi->block, depth),
                   may_be(f, phi->arguments[i], wanted, depth));
    }
    return text(f->m, "(%s)", any);
}

// A C expression that is false only if the boolean `n` is never `wanted`.
static const char *may_be(const function *f, const node *n, bool wanted, int depth) {
    if (!n->block) return text(f->m, "(%s[0] %s 0)", constant_text(f, n), wanted ? "!=" : "==");
    if (depth++ == DEEPEST_LOOK) return "true";
    if (n->kind == NODE_PHI) return phi_may_be(f, n, wanted, depth);
    node *const *a = n->arguments;
    switch (n->meaning) {
    case MEANS_NOT: return may_be(f, a[0], !wanted, depth);
    case MEANS_AND:
    case MEANS_OR:
        return text(f->m, "(%s %s %s)", may_be(f, a[0], wanted, depth),
                    (n->meaning == MEANS_AND) == wanted ? "&&" : "||", may_be(f, a[1], wanted, depth));
    case MEANS_SELECT:
        return text(f->m, "((%s && %s) || (%s && %s))", may_be(f, a[0], true, depth), may_be(f, a[1], wanted, depth),
                    may_be(f, a[0], false, depth), may_be(f, a[2], wanted, depth));
    default: return "true";
    }
}

void write_discard_test(FILE *out, const function *fragment) {
    fputs("static bool may_discard(const uint32_t *constants) {\n"
          "    const pc_cpu_variant *variant = &general;\n",
          out);
    write_constants(out, fragment);
    for (uint32_t index = 0; index < fragment->block_count; index++)
        fprintf(out, "    bool reached%u = %s;\n", index, index ? "false" : "true");
    for (uint32_t index = 0; index < fragment->block_count; index++) {
        const block *b = fragment->blocks[index];
        if (b->discards) fprintf(out, "    if (reached%u) return true;\n", index);
        for (const edge *e = b->edges; e < b->edges + b->edge_count; e++)
            fprintf(out, "    reached%u |= %s;\n", e->to->index, may_take(fragment, b, e->to, 0));
    }
    fputs("    return false;\n}\n\n", out);
}
