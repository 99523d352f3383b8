// Building and taking apart vectors, matrices, arrays and structs. With constant indices it costs no code.
#include "lower.h"

#include <string.h>

static void copy_scalars(node **to, node *const *from, uint32_t count) { memcpy(to, from, count * sizeof(node *)); }

// The first scalar of the part that the literal indices from operand `first` on lead to.
static uint32_t scalar_at_path(const lowering *l, uint32_t type, const instruction *in, uint32_t first) {
    uint32_t offset = 0;
    for (uint32_t i = first; i < in->operand_count; i++) {
        offset += scalars_before_part(l->m, type, in->operands[i]);
        type = part_type(l->m, type, in->operands[i]);
    }
    return offset;
}

static void construct(lowering *l, const instruction *in) {
    node **next = define_result(l, in)->scalars;
    for (uint32_t i = 0; i < in->operand_count; i++) {
        copy_scalars(next, operand(l, in, i)->scalars, operand(l, in, i)->count);
        next += operand(l, in, i)->count;
    }
}

static void extract(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    uint32_t offset = scalar_at_path(l, type_of(l->m, in->operands[0]), in, 1);
    copy_scalars(result->scalars, operand(l, in, 0)->scalars + offset, result->count);
}

static void insert(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    const value *part = operand(l, in, 0);
    copy_scalars(result->scalars, operand(l, in, 1)->scalars, result->count);
    copy_scalars(result->scalars + scalar_at_path(l, in->type, in, 2), part->scalars, part->count);
}

static void shuffle(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    const value *a = operand(l, in, 0), *b = operand(l, in, 1);
    for (uint32_t c = 0; c < result->count; c++) {
        uint32_t pick = in->operands[2 + c] == UINT32_MAX ? 0 : in->operands[2 + c]; // That value means "any".
        result->scalars[c] = pick < a->count ? a->scalars[pick] : b->scalars[pick - a->count];
    }
}

static node *index_is(lowering *l, const value *index, uint32_t number) {
    return INT_OF(l, "$0 == $1", index->scalars[0], literal(l, false, number));
}

static void extract_dynamic(lowering *l, const instruction *in) {
    const value *vector = operand(l, in, 0);
    node *picked = vector->scalars[0];
    for (uint32_t c = 1; c < vector->count; c++)
        picked = add_select(l, index_is(l, operand(l, in, 1), c), vector->scalars[c], picked);
    define_result(l, in)->scalars[0] = picked;
}

static void insert_dynamic(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    for (uint32_t c = 0; c < result->count; c++)
        result->scalars[c] = add_select(l, index_is(l, operand(l, in, 2), c), operand(l, in, 1)->scalars[0],
                                        operand(l, in, 0)->scalars[c]);
}

static void transpose(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    uint32_t columns = part_count(l->m, in->type), rows = result->count / columns;
    for (uint32_t i = 0; i < result->count; i++)
        result->scalars[i] = operand(l, in, 0)->scalars[i % rows * columns + i / rows];
}

bool lower_composite(lowering *l, const instruction *in) {
    switch (in->opcode) {
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpCompositeConstruct: construct(l, in); break;
    case SpvOpCopyObject:
    case SpvOpCopyLogical: l->values[in->result] = *operand(l, in, 0); break;
    case SpvOpCompositeExtract: extract(l, in); break;
    case SpvOpCompositeInsert: insert(l, in); break;
    case SpvOpVectorShuffle: shuffle(l, in); break;
    case SpvOpVectorExtractDynamic: extract_dynamic(l, in); break;
    case SpvOpVectorInsertDynamic: insert_dynamic(l, in); break;
    case SpvOpTranspose: transpose(l, in); break;
    default: return false;
    }
    return true;
}
