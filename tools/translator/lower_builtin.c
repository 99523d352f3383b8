// The built-in functions of GLSL ES 3.00, which reach SPIR-V as the extended instructions of GLSL.std.450.
#include "lower.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { NUMBER_OPERAND = 1, FIRST_ARGUMENT = 2 }; // Of OpExtInst.

static const char *const forms[GLSLstd450Count] = {
    [GLSLstd450Round] = "vf_round($0)",
    [GLSLstd450RoundEven] = "vf_round($0)",
    [GLSLstd450Trunc] = "vf_trunc($0)",
    [GLSLstd450Floor] = "vf_floor($0)",
    [GLSLstd450Ceil] = "-vf_floor(-$0)",
    [GLSLstd450Fract] = "$0 - vf_floor($0)",
    [GLSLstd450FAbs] = "vf_abs($0)",
    [GLSLstd450SAbs] = "vi_max($0, -$0)",
    [GLSLstd450FSign] = "vi_to_float(($0 < 0) - ($0 > 0))", // A true comparison is -1.
    [GLSLstd450SSign] = "($0 < 0) - ($0 > 0)",
    [GLSLstd450FMin] = "vf_min($0, $1)",
    [GLSLstd450FMax] = "vf_max($0, $1)",
    [GLSLstd450FClamp] = "vf_clamp($0, $1, $2)",
    [GLSLstd450SMin] = "vi_min($0, $1)",
    [GLSLstd450SMax] = "vi_max($0, $1)",
    [GLSLstd450SClamp] = "vi_clamp($0, $1, $2)",
    [GLSLstd450UMin] = "vi_min_unsigned($0, $1)",
    [GLSLstd450UMax] = "vi_max_unsigned($0, $1)",
    [GLSLstd450UClamp] = "vi_min_unsigned(vi_max_unsigned($0, $1), $2)",
    [GLSLstd450FMix] = "$0 * (1 - $2) + $1 * $2",
    [GLSLstd450Step] = "vf_keep(vf(1), $1 >= $0)",
    [GLSLstd450SmoothStep] = "vf_smoothstep($0, $1, $2)",
    [GLSLstd450Fma] = "$0 * $1 + $2",

    [GLSLstd450Sqrt] = "vf_sqrt($0)",
    [GLSLstd450InverseSqrt] = "1 / vf_sqrt($0)",
    [GLSLstd450Exp2] = "vf_exp2($0)",
    [GLSLstd450Log2] = "vf_log2($0)",
    [GLSLstd450Exp] = "vf_exp($0)",
    [GLSLstd450Log] = "vf_log($0)",
    [GLSLstd450Pow] = "vf_exp2(vf_log2($0) * $1)",

    [GLSLstd450Radians] = "$0 * (PC_PI / 180)",
    [GLSLstd450Degrees] = "$0 * (180 / PC_PI)",
    [GLSLstd450Sin] = "vf_sin($0)",
    [GLSLstd450Cos] = "vf_cos($0)",
    [GLSLstd450Tan] = "vf_sin($0) / vf_cos($0)",
    [GLSLstd450Asin] = "vf_atan2($0, vf_other_leg($0))",
    [GLSLstd450Acos] = "vf_atan2(vf_other_leg($0), $0)",
    [GLSLstd450Atan] = "vf_atan2($0, vf(1))",
    [GLSLstd450Atan2] = "vf_atan2($0, $1)",
    [GLSLstd450Sinh] = "(vf_exp($0) - vf_exp(-$0)) / 2",
    [GLSLstd450Cosh] = "(vf_exp($0) + vf_exp(-$0)) / 2",
    [GLSLstd450Tanh] = "1 - 2 / (vf_exp(2 * $0) + 1)",
    [GLSLstd450Asinh] = "vf_copy_sign(vf_log(vf_abs($0) + vf_sqrt($0 * $0 + 1)), $0)",
    [GLSLstd450Acosh] = "vf_log($0 + vf_sqrt($0 * $0 - 1))",
    [GLSLstd450Atanh] = "vf_log((1 + $0) / (1 - $0)) / 2",
};

// A call of a function that mixes components.
typedef struct call {
    lowering *l;
    const value *a, *b, *c;
    value *result;
} call;

// Fills the result from `form` over the components of `a` and `b`, and one more scalar as $2.
static void combine(const call *f, const char *form, node *extra) {
    for (uint32_t i = 0; i < f->result->count; i++)
        f->result->scalars[i] = FLOAT_OF(f->l, form, f->a->scalars[i], f->b->scalars[i], extra);
}

static node *length_of(lowering *l, const value *v) { return FLOAT_OF(l, "vf_sqrt($0)", add_dot(l, v, v)); }

static node *distance_of(const call *f) {
    node *scalars[4];
    value difference = {.scalars = scalars, .count = f->a->count};
    combine(&(call){f->l, f->a, f->b, NULL, &difference}, "$0 - $1", NULL);
    return length_of(f->l, &difference);
}

static void cross(const call *f) {
    node *const *a = f->a->scalars, *const *b = f->b->scalars;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        f->result->scalars[i] = FLOAT_OF(f->l, "$0 * $1 - $2 * $3", a[j], b[k], a[k], b[j]);
    }
}

static void refract(const call *f) {
    node *cosine = add_dot(f->l, f->a, f->b), *eta = f->c->scalars[0];
    node *square = FLOAT_OF(f->l, "1 - $0 * $0 * (1 - $1 * $1)", eta, cosine);
    node *bend = FLOAT_OF(f->l, "$0 * $1 + vf_sqrt($2)", eta, cosine, square);
    for (uint32_t i = 0; i < f->result->count; i++)
        f->result->scalars[i] = FLOAT_OF(f->l, "vf_keep($0 * $1 - $2 * $3, $4 >= 0)", eta, f->a->scalars[i], bend,
                                         f->b->scalars[i], square);
}

static uint32_t side_of(const value *square) { return square->count == 4 ? 2 : square->count == 9 ? 3 : 4; }

// The determinant of what is left of a matrix in the rows and columns whose bits are set, by Laplace expansion.
static node *minor(lowering *l, const value *matrix, uint32_t rows, uint32_t columns) {
    uint32_t side = side_of(matrix), column = (uint32_t)__builtin_ctz(columns), terms = 0;
    node *sum = NULL;
    for (uint32_t row = 0; row < side; row++) {
        if (!(rows >> row & 1)) continue;
        node *term = matrix->scalars[column * side + row];
        if (rows != 1u << row)
            term = FLOAT_OF(l, "$0 * $1", term, minor(l, matrix, rows ^ 1u << row, columns ^ 1u << column));
        sum = !sum ? term : FLOAT_OF(l, terms % 2 ? "$0 - $1" : "$0 + $1", sum, term);
        terms++;
    }
    return sum;
}

static node *determinant(const call *f) {
    uint32_t all = (1u << side_of(f->a)) - 1;
    return minor(f->l, f->a, all, all);
}

static void invert(const call *f) {
    uint32_t side = side_of(f->a), all = (1u << side) - 1;
    node *scale = FLOAT_OF(f->l, "1 / $0", determinant(f));
    for (uint32_t i = 0; i < f->result->count; i++) {
        uint32_t column = i / side, row = i % side;
        node *cofactor = minor(f->l, f->a, all ^ 1u << column, all ^ 1u << row);
        f->result->scalars[i] = FLOAT_OF(f->l, (row + column) % 2 ? "-$0 * $1" : "$0 * $1", cofactor, scale);
    }
}

// The whole part goes through a pointer, or follows the fraction in a struct.
static void split_fraction(const call *f, bool through_pointer) {
    node *whole[4];
    for (uint32_t i = 0; i < f->a->count; i++) {
        whole[i] = FLOAT_OF(f->l, "vf_trunc($0)", f->a->scalars[i]);
        f->result->scalars[i] = FLOAT_OF(f->l, "$0 - $1", f->a->scalars[i], whole[i]);
        if (!through_pointer) f->result->scalars[f->a->count + i] = whole[i];
    }
    if (through_pointer) store_value(f->l, f->b->target, whole);
}

static void pack_pair(const call *f, const char *form) {
    node *low = INT_OF(f->l, form, f->a->scalars[0]), *high = INT_OF(f->l, form, f->a->scalars[1]);
    f->result->scalars[0] = INT_OF(f->l, "($0 & 0xffff) | $1 << 16", low, high);
}

// `form` is given each half at the top of a word.
static void unpack_pair(const call *f, const char *form) {
    f->result->scalars[0] = FLOAT_OF(f->l, form, INT_OF(f->l, "$0 << 16", f->a->scalars[0]));
    f->result->scalars[1] = FLOAT_OF(f->l, form, f->a->scalars[0]);
}

static void lower_mixing(const call *f, uint32_t number) {
    lowering *l = f->l;
    switch (number) {
    case GLSLstd450Length: f->result->scalars[0] = length_of(l, f->a); break;
    case GLSLstd450Distance: f->result->scalars[0] = distance_of(f); break;
    case GLSLstd450Normalize: combine(f, "$0 * $2", FLOAT_OF(l, "1 / $0", length_of(l, f->a))); break;
    case GLSLstd450Reflect: combine(f, "$0 - $2 * $1", FLOAT_OF(l, "2 * $0", add_dot(l, f->a, f->b))); break;
    case GLSLstd450FaceForward: combine(f, "vf_select($2 < 0, $0, -$0)", add_dot(l, f->b, f->c)); break;
    case GLSLstd450Cross: cross(f); break;
    case GLSLstd450Refract: refract(f); break;
    case GLSLstd450Determinant: f->result->scalars[0] = determinant(f); break;
    case GLSLstd450MatrixInverse: invert(f); break;
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: split_fraction(f, number == GLSLstd450Modf); break;
    case GLSLstd450PackHalf2x16: pack_pair(f, "vf_pack_halves($0, vf(0))"); break;
    case GLSLstd450PackUnorm2x16: pack_pair(f, "vf_to_int(vf_round(vf_saturate($0) * 65535))"); break;
    case GLSLstd450PackSnorm2x16: pack_pair(f, "vf_to_int(vf_round(vf_clamp($0, vf(-1), vf(1)) * 32767))"); break;
    case GLSLstd450UnpackHalf2x16: unpack_pair(f, "vi_unpack_halves($0).high"); break;
    case GLSLstd450UnpackUnorm2x16: unpack_pair(f, "vi_to_float($0 >> 16 & 0xffff) / 65535"); break;
    case GLSLstd450UnpackSnorm2x16: unpack_pair(f, "vf_max(vi_to_float($0 >> 16) / 32767, vf(-1))"); break;
    default: refuse(l->m, "the function %s is not supported; it is not in GLSL ES 3.00", builtin_name(number));
    }
}

bool lower_builtin(lowering *l, const instruction *in) {
    if (in->opcode != SpvOpExtInst) return false;
    uint32_t number = in->operands[NUMBER_OPERAND];
    if (number < GLSLstd450Count && forms[number]) {
        lower_by_component(l, in, FIRST_ARGUMENT, forms[number]);
        return true;
    }
    const value *arguments[3]; // The first stands in for any that are missing.
    for (uint32_t i = 0; i < PC_COUNT_OF(arguments); i++)
        arguments[i] = operand(l, in, FIRST_ARGUMENT + i < in->operand_count ? FIRST_ARGUMENT + i : FIRST_ARGUMENT);
    lower_mixing(&(call){l, arguments[0], arguments[1], arguments[2], define_result(l, in)}, number);
    return true;
}
