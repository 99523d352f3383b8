// SPIR-V's own arithmetic, logic, conversions and derivatives.
#include "lower.h"

static const char *const forms[] = {
    [SpvOpFNegate] = "-$0",
    [SpvOpFAdd] = "$0 + $1",
    [SpvOpFSub] = "$0 - $1",
    [SpvOpFMul] = "$0 * $1",
    [SpvOpFDiv] = "$0 / $1",
    [SpvOpFMod] = "$0 - $1 * vf_floor($0 / $1)",
    [SpvOpVectorTimesScalar] = "$0 * $1",
    [SpvOpMatrixTimesScalar] = "$0 * $1",

    [SpvOpSNegate] = "-$0",
    [SpvOpIAdd] = "$0 + $1",
    [SpvOpISub] = "$0 - $1",
    [SpvOpIMul] = "$0 * $1",
    [SpvOpSDiv] = "vi_divide($0, $1)",
    [SpvOpUDiv] = "vi_divide_unsigned($0, $1)",
    [SpvOpSRem] = "$0 - $1 * vi_divide($0, $1)",
    [SpvOpSMod] = "$0 - $1 * vi_divide($0, $1)", // GLSL leaves negative operands undefined.
    [SpvOpUMod] = "$0 - $1 * vi_divide_unsigned($0, $1)",
    [SpvOpNot] = "~$0",
    [SpvOpBitwiseAnd] = "$0 & $1",
    [SpvOpBitwiseOr] = "$0 | $1",
    [SpvOpBitwiseXor] = "$0 ^ $1",
    [SpvOpShiftLeftLogical] = "$0 << ($1 & 31)",
    [SpvOpShiftRightArithmetic] = "$0 >> ($1 & 31)",
    [SpvOpShiftRightLogical] = "(vint)((vuint)$0 >> (vuint)($1 & 31))",

    [SpvOpConvertFToS] = "vf_to_int($0)",
    [SpvOpConvertFToU] = "vf_to_unsigned($0)",
    [SpvOpConvertSToF] = "vi_to_float($0)",
    [SpvOpConvertUToF] = "vi_unsigned_to_float($0)",

    [SpvOpIsNan] = "$0 != $0",
    [SpvOpIsInf] = "vf_abs($0) == INFINITY",
    [SpvOpFOrdEqual] = "$0 == $1",
    [SpvOpFOrdNotEqual] = "($0 < $1) | ($0 > $1)",
    [SpvOpFOrdLessThan] = "$0 < $1",
    [SpvOpFOrdLessThanEqual] = "$0 <= $1",
    [SpvOpFOrdGreaterThan] = "$0 > $1",
    [SpvOpFOrdGreaterThanEqual] = "$0 >= $1",
    [SpvOpFUnordEqual] = "~(($0 < $1) | ($0 > $1))",
    [SpvOpFUnordNotEqual] = "$0 != $1",
    [SpvOpFUnordLessThan] = "~($0 >= $1)",
    [SpvOpFUnordLessThanEqual] = "~($0 > $1)",
    [SpvOpFUnordGreaterThan] = "~($0 <= $1)",
    [SpvOpFUnordGreaterThanEqual] = "~($0 < $1)",
    [SpvOpLogicalEqual] = "$0 == $1",
    [SpvOpLogicalNotEqual] = "$0 ^ $1",
    [SpvOpIEqual] = "$0 == $1",
    [SpvOpINotEqual] = "$0 != $1",
    [SpvOpSLessThan] = "$0 < $1",
    [SpvOpSLessThanEqual] = "$0 <= $1",
    [SpvOpSGreaterThan] = "$0 > $1",
    [SpvOpSGreaterThanEqual] = "$0 >= $1",
    [SpvOpULessThan] = "(vuint)$0 < (vuint)$1",
    [SpvOpULessThanEqual] = "(vuint)$0 <= (vuint)$1",
    [SpvOpUGreaterThan] = "(vuint)$0 > (vuint)$1",
    [SpvOpUGreaterThanEqual] = "(vuint)$0 >= (vuint)$1",

    [SpvOpDPdx] = "vf_ddx($0)",
    [SpvOpDPdy] = "vf_ddy($0)",
    [SpvOpFwidth] = "vf_abs(vf_ddx($0)) + vf_abs(vf_ddy($0))",
};

static void lower_logic(lowering *l, const instruction *in, node_meaning logic) {
    value *result = define_result(l, in);
    for (uint32_t c = 0; c < result->count; c++) {
        node *a = component(operand(l, in, 0), c), *b = logic == MEANS_NOT ? NULL : component(operand(l, in, 1), c);
        result->scalars[c] =
            logic == MEANS_SELECT ? add_select(l, a, b, component(operand(l, in, 2), c)) : add_logic(l, logic, a, b);
    }
}

static void lower_reduction(lowering *l, const instruction *in, node_meaning logic) {
    const value *vector = operand(l, in, 0);
    node *all = vector->scalars[0];
    for (uint32_t c = 1; c < vector->count; c++) all = add_logic(l, logic, all, vector->scalars[c]);
    define_result(l, in)->scalars[0] = all;
}

static void lower_bitcast(lowering *l, const instruction *in) {
    value *result = define_result(l, in);
    for (uint32_t c = 0; c < result->count; c++)
        result->scalars[c] = reinterpret(l, operand(l, in, 0)->scalars[c], is_float_at(l, in->type, c));
}

// Every product of vectors and matrices is (rows x inner) times (inner x columns), each stored column by column.
static void lower_product(lowering *l, const instruction *in, uint32_t inner) {
    value *result = define_result(l, in);
    const value *left = operand(l, in, 0), *right = operand(l, in, 1);
    uint32_t rows = left->count / inner;
    for (uint32_t i = 0; i < result->count; i++) {
        node *row[4];
        for (uint32_t j = 0; j < inner; j++) row[j] = left->scalars[j * rows + i % rows];
        const value column = {.scalars = right->scalars + i / rows * inner, .count = inner};
        result->scalars[i] = add_dot(l, &column, &(value){.scalars = row, .count = inner});
    }
}

static void lower_with_meaning(lowering *l, const instruction *in, node_meaning meaning) {
    lower_by_component(l, in, 0, forms[in->opcode]);
    const value *result = &l->values[in->result];
    for (uint32_t c = 0; c < result->count; c++) result->scalars[c]->meaning = meaning;
}

bool lower_arithmetic(lowering *l, const instruction *in) {
    switch (in->opcode) {
    case SpvOpLogicalNot: lower_logic(l, in, MEANS_NOT); break;
    case SpvOpLogicalAnd: lower_logic(l, in, MEANS_AND); break;
    case SpvOpLogicalOr: lower_logic(l, in, MEANS_OR); break;
    case SpvOpSelect: lower_logic(l, in, MEANS_SELECT); break;
    case SpvOpAll: lower_reduction(l, in, MEANS_AND); break;
    case SpvOpAny: lower_reduction(l, in, MEANS_OR); break;
    case SpvOpConvertFToS: lower_with_meaning(l, in, MEANS_TO_INT); break;
    case SpvOpIAdd: lower_with_meaning(l, in, MEANS_INT_SUM); break;
    case SpvOpBitcast: lower_bitcast(l, in); break;
    case SpvOpOuterProduct: lower_product(l, in, 1); break;
    case SpvOpDot:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix: lower_product(l, in, part_count(l->m, type_of(l->m, in->operands[0]))); break;
    default:
        if (in->opcode >= PC_COUNT_OF(forms) || !forms[in->opcode]) return false;
        lower_by_component(l, in, 0, forms[in->opcode]);
    }
    return true;
}
