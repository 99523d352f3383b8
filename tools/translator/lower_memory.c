// Variables, and the pointers into them. Uniform blocks and constant tables hold one word for all lanes; any other
// variable is a local array with a word for each lane. Every index is clamped, so no shader can reach outside.
#include "lower.h"

enum { WORDS_PER_COLUMN = 4 }; // Of a matrix in std140.

static SpvStorageClass storage_of(pointer p) { return p.variable->operands[0]; }

static uint32_t root_variable(const module *m, uint32_t id) {
    while (definition_of(m, id)->opcode != SpvOpVariable) id = definition_of(m, id)->operands[0];
    return id;
}

static bool is_plain_constant(const module *m, uint32_t id) {
    return definition_of(m, id)->opcode == SpvOpConstantComposite;
}

// glslang indexes a constant array by copying it to a variable. This gives the constant of such a variable, else 0.
static uint32_t table_constant(const module *m, const instruction *variable) {
    if (variable->operands[0] != SpvStorageClassFunction && variable->operands[0] != SpvStorageClassPrivate) return 0;
    uint32_t constant = variable->operand_count > 1 ? variable->operands[1] : 0;
    for (const instruction *in = m->instructions; in < m->instructions + m->instruction_count; in++) {
        for (uint32_t i = 2; in->opcode == SpvOpExtInst && i < in->operand_count; i++) // modf() writes to a pointer.
            if (definition_of(m, type_of(m, in->operands[i]))->opcode == SpvOpTypePointer
                && root_variable(m, in->operands[i]) == variable->result)
                return 0;
        if (in->opcode != SpvOpStore || root_variable(m, in->operands[0]) != variable->result) continue;
        if (in->operands[0] != variable->result || (constant && constant != in->operands[1])) return 0;
        constant = in->operands[1];
    }
    return constant && is_plain_constant(m, constant) ? constant : 0;
}

static const char *table_words(const module *m, uint32_t constant) {
    const instruction *in = definition_of(m, constant);
    const char *words = "";
    if (in->opcode == SpvOpConstant) return text(m, "%#x, ", in->operands[0]);
    if (in->opcode == SpvOpConstantComposite)
        for (uint32_t i = 0; i < in->operand_count; i++)
            words = text(m, "%s%s", words, table_words(m, in->operands[i]));
    else
        for (uint32_t i = 0; i < scalar_count(m, in->type); i++)
            words = text(m, "%s%s", words, in->opcode == SpvOpConstantTrue ? "~0u, " : "0, ");
    return words;
}

static void declare_variable(lowering *l, const instruction *in) {
    const module *m = l->m;
    pointer start = {.variable = in, .type = pointee_of(m, in->result)};
    l->values[in->result].target = start;
    SpvStorageClass storage = storage_of(start);
    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate && storage != SpvStorageClassOutput)
        return;
    uint32_t constant = table_constant(m, in);
    const char *declaration =
        constant ? text(m, "static const uint32_t table%u[] = {%s};", in->result, table_words(m, constant))
                 : text(m, "vint local%u[%u][PC_PARTS] = {0};", in->result, scalar_count(m, start.type));
    l->f->declarations = text(m, "%s    %s // %s\n", l->f->declarations, declaration, name_of(m, in->result));
    if (in->operand_count > 1) store_value(l, start, operand(l, in, 1)->scalars);
}

// Where a part starts, in words from the start of its parent.
static uint32_t part_offset(const module *m, pointer parent, uint32_t part) {
    if (storage_of(parent) != SpvStorageClassUniform) return scalars_before_part(m, parent.type, part);
    switch (definition_of(m, parent.type)->opcode) {
    case SpvOpTypeStruct:
        if (member_decoration_of(m, parent.type, part, SpvDecorationRowMajor) != ABSENT)
            refuse(m, "'%s' is row_major, which is not supported", member_name_of(m, parent.type, part));
        return member_decoration_of(m, parent.type, part, SpvDecorationOffset) / sizeof(float);
    case SpvOpTypeArray: return part * decoration_of(m, parent.type, SpvDecorationArrayStride) / sizeof(float);
    case SpvOpTypeMatrix: return part * WORDS_PER_COLUMN;
    default: return part;
    }
}

static pointer to_part(const module *m, pointer p, uint32_t part) {
    p.offset += part_offset(m, p, part);
    p.type = part_type(m, p.type, part);
    return p;
}

static pointer to_indexed_part(lowering *l, pointer p, node *index) {
    const char *form =
        text(l->m, "vi_min_unsigned($0, vi(%u)) * %u", part_count(l->m, p.type) - 1, part_offset(l->m, p, 1));
    node *step = INT_OF(l, form, index);
    p.moving_offset = p.moving_offset ? INT_OF(l, "$0 + $1", p.moving_offset, step) : step;
    p.type = part_type(l->m, p.type, 0);
    return p;
}

static void lower_access_chain(lowering *l, const instruction *in) {
    pointer p = operand(l, in, 0)->target;
    for (uint32_t i = 1; i < in->operand_count; i++) {
        const instruction *index = definition_of(l->m, in->operands[i]);
        bool fixed = index->opcode == SpvOpConstant && index->operands[0] < part_count(l->m, p.type);
        p = fixed ? to_part(l->m, p, index->operands[0]) : to_indexed_part(l, p, operand(l, in, i)->scalars[0]);
    }
    l->values[in->result].target = p;
}

static node *load_shared(lowering *l, pointer p, const char *words) {
    const char *start = text(l->m, "%s + %u", words, p.offset);
    const char *form = text(l->m, p.moving_offset ? "vi_gather(%s, $0)" : "vi_broadcast(%s)", start);
    node *n = add_node(l, NODE_VALUE, false, form, ARGUMENTS(p.moving_offset));
    if (p.moving_offset)
        n->uniform_form = text(l->m, "vi_broadcast(%s + $0[0])", start);
    else
        n->meaning = MEANS_SHARED_WORD;
    return n;
}

node *load_local(lowering *l, uint32_t variable, uint32_t word) {
    return add_varying(l, false, text(l->m, "local%u[%u][k]", variable, word), NULL);
}

static node *load_indexed_local(lowering *l, pointer p) {
    uint32_t id = p.variable->result;
    node *n = add_varying(l, false, text(l->m, "pc_load_indexed(local%u + %u, $0, k)", id, p.offset), p.moving_offset);
    n->uniform_form = text(l->m, "local%u[%u + $0[0]][k]", id, p.offset);
    return n;
}

static node *load_indexed_input(lowering *l, pointer p) {
    uint32_t id = p.variable->result;
    node *picked = load_input(l, id, p.offset);
    for (uint32_t scalar = p.offset + 1; scalar < scalar_count(l->m, pointee_of(l->m, id)); scalar++) {
        node *chosen = INT_OF(l, "$0 == $1", p.moving_offset, literal(l, false, scalar - p.offset));
        picked = add_select(l, chosen, load_input(l, id, scalar), picked);
    }
    return picked;
}

static node *load_scalar(lowering *l, pointer p) {
    uint32_t id = p.variable->result;
    if (storage_of(p) == SpvStorageClassUniform)
        return load_shared(l, p, text(l->m, "blocks[%u]", decoration_of(l->m, id, SpvDecorationBinding)));
    if (storage_of(p) == SpvStorageClassInput)
        return p.moving_offset ? load_indexed_input(l, p) : load_input(l, id, p.offset);
    if (table_constant(l->m, p.variable)) return load_shared(l, p, text(l->m, "table%u", id));
    return p.moving_offset ? load_indexed_local(l, p) : load_local(l, id, p.offset);
}

// Returns the end of the scalars that it wrote.
static node **load_scalars(lowering *l, pointer p, node **scalars) {
    uint32_t parts = part_count(l->m, p.type);
    if (!parts) *scalars++ = reinterpret(l, load_scalar(l, p), is_float_at(l, p.type, 0));
    for (uint32_t part = 0; part < parts; part++) scalars = load_scalars(l, to_part(l->m, p, part), scalars);
    return scalars;
}

void store_value(lowering *l, pointer to, node *const *scalars) {
    if (table_constant(l->m, to.variable)) return;
    if (storage_of(to) == SpvStorageClassOutput) note_output_store(l, to);
    for (uint32_t i = 0; i < scalar_count(l->m, to.type); i++) {
        const char *start = text(l->m, "(local%u + %u)", to.variable->result, to.offset + i);
        node *bits = reinterpret(l, scalars[i], false),
             *index = to.moving_offset ? to.moving_offset : literal(l, false, 0);
        const char *form = text(l->m, "pc_store_indexed(%s, $0, k, $1, $m)", start);
        node *store = add_node(l, NODE_STATEMENT, false, form, ARGUMENTS(index, bits));
        const char *word = text(l->m, "%s[%s][k]", start, to.moving_offset ? "$0[0]" : "0");
        store->uniform_form = text(l->m, "%s = vi_select($m, $1, %s)", word, word);
        store->live = true;
    }
}

static void lower_load(lowering *l, const instruction *in) {
    pointer from = operand(l, in, 0)->target;
    if (storage_of(from) == SpvStorageClassUniformConstant)
        l->values[in->result].target = from;
    else
        load_scalars(l, from, define_result(l, in)->scalars);
}

bool lower_memory(lowering *l, const instruction *in) {
    switch (in->opcode) {
    case SpvOpVariable: declare_variable(l, in); break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: lower_access_chain(l, in); break;
    case SpvOpLoad: lower_load(l, in); break;
    case SpvOpStore: store_value(l, operand(l, in, 0)->target, operand(l, in, 1)->scalars); break;
    default: return false;
    }
    return true;
}
