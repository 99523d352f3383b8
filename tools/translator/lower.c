// Walks a stage: puts its blocks in order, lowers each instruction, and connects the blocks.
#include "lower.h"

#include <string.h>

typedef struct walk {
    lowering l;
    block **block_of_label; // By id.
    bool *visited;          // By id.
    uint32_t *finished;     // Labels, in the order that the depth-first search left them.
    uint32_t finished_count;
} walk;

static bool ends_block(SpvOp opcode) {
    return opcode == SpvOpBranch || opcode == SpvOpBranchConditional || opcode == SpvOpSwitch || opcode == SpvOpReturn
           || opcode == SpvOpKill || opcode == SpvOpTerminateInvocation || opcode == SpvOpUnreachable;
}

static const instruction *last_of_block(const instruction *in) {
    while (!ends_block(in->opcode) && in->opcode != SpvOpReturnValue) in++;
    return in;
}

// The label that a terminator or a merge instruction names in the given place, or 0 past the last.
static uint32_t target_label(const instruction *in, uint32_t place) {
    switch (in->opcode) {
    case SpvOpBranch:
    case SpvOpSelectionMerge: return place < 1 ? in->operands[0] : 0;
    case SpvOpLoopMerge: return place < 2 ? in->operands[place] : 0;
    case SpvOpBranchConditional: return place < 2 ? in->operands[1 + place] : 0;
    case SpvOpSwitch: return place < in->operand_count / 2 ? in->operands[1 + 2 * place] : 0;
    default: return 0;
    }
}

static void make_reachable_blocks(walk *w, uint32_t label) {
    if (w->block_of_label[label]) return;
    block *b = w->block_of_label[label] = allocate(w->l.m, 1, sizeof *b);
    b->label = definition_of(w->l.m, label);
    const instruction *last = last_of_block(b->label);
    for (uint32_t i = 0; target_label(last, i); i++) make_reachable_blocks(w, target_label(last, i));
}

// Visiting a construct's merge block first, and a loop's continue target second, puts them last once reversed.
static void search_blocks(walk *w, uint32_t label) {
    if (w->visited[label]) return;
    w->visited[label] = true;
    const instruction *last = last_of_block(definition_of(w->l.m, label));
    for (const instruction *in = last - 1; in <= last; in++)
        for (uint32_t i = 0; target_label(in, i); i++) search_blocks(w, target_label(in, i));
    w->finished[w->finished_count++] = label;
}

static void order_blocks(walk *w, uint32_t entry_label) {
    function *f = w->l.f;
    make_reachable_blocks(w, entry_label);
    search_blocks(w, entry_label);
    f->blocks = allocate(f->m, w->finished_count + 1, sizeof(block *));
    for (uint32_t i = w->finished_count; i-- > 0;)
        if (w->block_of_label[w->finished[i]]) f->blocks[f->block_count++] = w->block_of_label[w->finished[i]];
    f->blocks[f->block_count++] = allocate(f->m, 1, sizeof(block));
    for (uint32_t index = 0; index < f->block_count; index++) f->blocks[index]->index = index;
}

static void add_edge(lowering *l, block *to, node *condition) {
    block *b = l->block;
    for (edge *e = b->edges; e < b->edges + b->edge_count; e++) {
        if (e->to != to) continue;
        e->condition = add_logic(l, MEANS_OR, e->condition, condition);
        return;
    }
    b->edges[b->edge_count++] = (edge){to, condition};
}

static void lower_switch(walk *w, const instruction *in) {
    lowering *l = &w->l;
    node *selector = operand(l, in, 0)->scalars[0], *any_case = literal(l, false, 0);
    for (uint32_t i = 2; i < in->operand_count; i += 2) {
        node *matches = INT_OF(l, "$0 == $1", selector, literal(l, false, in->operands[i]));
        add_edge(l, w->block_of_label[in->operands[i + 1]], matches);
        any_case = add_logic(l, MEANS_OR, any_case, matches);
    }
    add_edge(l, w->block_of_label[in->operands[1]], add_logic(l, MEANS_NOT, any_case, NULL));
}

static void lower_terminator(walk *w, const instruction *in) {
    lowering *l = &w->l;
    block *b = l->block;
    b->edges = allocate(l->m, in->operand_count + 1, sizeof(edge));
    if (in->opcode == SpvOpBranchConditional) {
        node *condition = operand(l, in, 0)->scalars[0];
        add_edge(l, w->block_of_label[in->operands[1]], condition);
        add_edge(l, w->block_of_label[in->operands[2]], add_logic(l, MEANS_NOT, condition, NULL));
    } else if (in->opcode == SpvOpSwitch) {
        lower_switch(w, in);
    } else if (in->opcode == SpvOpKill || in->opcode == SpvOpTerminateInvocation) {
        b->discards = true;
    } else {
        block *exit = l->f->blocks[l->f->block_count - 1];
        add_edge(l, in->opcode == SpvOpBranch ? w->block_of_label[in->operands[0]] : exit, NULL);
    }
    if (b->edge_count == 1) b->edges[0].condition = NULL;
}

// A phi's arguments may come later in the code, so connect_phi() fills them in afterwards.
static void lower_phi(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    for (uint32_t i = 0; i < result->count; i++)
        result->scalars[i] = add_node(l, NODE_PHI, is_float_at(l, in->type, i), NULL, NULL);
}

static void connect_phi(walk *w, const instruction *in) {
    const value *result = &w->l.values[in->result];
    for (uint32_t c = 0; c < result->count; c++) {
        node *phi = result->scalars[c];
        phi->arguments = allocate(w->l.m, in->operand_count, sizeof(node *));
        phi->sources = allocate(w->l.m, in->operand_count, sizeof(block *));
        for (uint32_t i = 0; i < in->operand_count; i += 2) {
            block *source = w->block_of_label[in->operands[i + 1]];
            if (!source) continue;
            phi->sources[phi->argument_count] = source;
            phi->arguments[phi->argument_count++] = operand(&w->l, in, i)->scalars[c];
        }
    }
}

static void lower_specialisation_constant(lowering *l, const instruction *in) {
    pc_scalar_kind kind = scalar_kind_at(l->m, in->type, 0);
    uint32_t id = decoration_of(l->m, in->result, SpvDecorationSpecId);
    node *bits = INT_OF(l, text(l->m, "pc_constant(constants, variant, %u)", id), NULL);
    define_result(l, in)->scalars[0] =
        kind == PC_SCALAR_BOOL ? INT_OF(l, "$0 != 0", bits) : reinterpret(l, bits, kind == PC_SCALAR_FLOAT);
}

static void lower_literal(lowering *l, const instruction *in, uint32_t bits) {
    value *result = define_result(l, in);
    for (uint32_t i = 0; i < result->count; i++) result->scalars[i] = literal(l, is_float_at(l, in->type, i), bits);
}

static void lower_instruction(lowering *l, const instruction *in) {
    l->m->current = in;
    switch (in->opcode) {
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge: break;
    case SpvOpPhi: lower_phi(l, in); break;
    case SpvOpConstant: lower_literal(l, in, in->operands[0]); break;
    case SpvOpConstantTrue: lower_literal(l, in, UINT32_MAX); break;
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
    case SpvOpUndef: lower_literal(l, in, 0); break;
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse: lower_specialisation_constant(l, in); break;
    case SpvOpSpecConstantOp:
        lower_instruction(l, &(instruction){in->operands[0], in->type, in->result, in->operands + 1,
                                            in->operand_count - 1, in->file, in->line});
        break;
    default:
        if (!lower_composite(l, in) && !lower_arithmetic(l, in) && !lower_builtin(l, in) && !lower_memory(l, in)
            && !lower_texture(l, in))
            refuse(l->m, "the instruction Op%s is not supported", opcode_name(in->opcode));
    }
    l->m->current = NULL;
}

static void lower_block(walk *w, block *b) {
    w->l.block = b;
    const instruction *in = b->label + 1;
    for (; !ends_block(in->opcode); in++) lower_instruction(&w->l, in);
    lower_terminator(w, in);
}

// spirv-opt has inlined every call, so only the entry point matters.
static const instruction *entry_function(const module *m) {
    const instruction *in = m->instructions;
    while (in->opcode != SpvOpEntryPoint) in++;
    if (in->operands[0] != (m->is_fragment ? SpvExecutionModelFragment : SpvExecutionModelVertex))
        refuse(m, "the file is not a %s shader", m->stage_name);
    return definition_of(m, in->operands[1]);
}

function *lower_stage(module *m, const interface *io) {
    function *f = allocate(m, 1, sizeof *f);
    *f = (function){.m = m, .io = io, .declarations = ""};
    walk w = {.l = {f, m, allocate(m, m->id_count, sizeof(value)), NULL},
              .block_of_label = allocate(m, m->id_count, sizeof(block *)),
              .visited = allocate(m, m->id_count, sizeof(bool)),
              .finished = allocate(m, m->id_count, sizeof(uint32_t))};
    order_blocks(&w, entry_function(m)[1].result);
    uint32_t exit = f->block_count - 1;

    w.l.block = f->blocks[0];
    for (const instruction *in = m->instructions; in->opcode != SpvOpFunction; in++)
        if (in->type) lower_instruction(&w.l, in); // Constants and global variables.
    for (uint32_t index = 0; index < exit; index++) lower_block(&w, f->blocks[index]);
    for (uint32_t index = 0; index < exit; index++)
        for (const instruction *in = f->blocks[index]->label + 1; in->opcode == SpvOpPhi; in++) connect_phi(&w, in);
    w.l.block = f->blocks[exit];
    publish_outputs(&w.l);
    return f;
}
