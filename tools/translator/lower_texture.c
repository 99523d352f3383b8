// Texture functions. Each fills the batch's look-up, calls the sampler, and reads the texel that it leaves.
#include "lower.h"

enum { MAX_INPUTS = 13 }; // Three coordinates, a reference, a level, six gradients and two offsets.

typedef struct lookup {
    lowering *l;
    const instruction *in;
    uint32_t unit;
    pc_texture_kind kind;
    const char *level_mode;
    const value *offset;
    node *inputs[MAX_INPUTS + 1];
    uint32_t input_count;
} lookup;

static lookup start_lookup(lowering *l, const instruction *in) {
    uint32_t unit = decoration_of(l->m, operand(l, in, 0)->target.variable->result, SpvDecorationBinding);
    return (lookup){l, in, unit, l->f->io->shader.samplers[unit].kind, .level_mode = "PC_LEVEL_FROM_QUAD"};
}

static void set_field(lookup *t, const char *field, node *n) {
    const char *form = text(t->l->m, "batch->lookup.%s[k] = (vfloat)$0", field);
    t->inputs[t->input_count++] = add_node(t->l, NODE_STATEMENT, false, form, ARGUMENTS(n));
}

static void set_fields(lookup *t, const char *field, const value *v) {
    for (uint32_t c = 0; c < v->count; c++) set_field(t, text(t->l->m, "%s[%u]", field, c), v->scalars[c]);
}

// The optional operands follow a mask, in the order of its bits.
static void read_image_operands(lookup *t, uint32_t at) {
    const uint32_t known =
        SpvImageOperandsBiasMask | SpvImageOperandsLodMask | SpvImageOperandsGradMask | SpvImageOperandsConstOffsetMask;
    uint32_t mask = at < t->in->operand_count ? t->in->operands[at++] : 0;
    if (mask & ~known)
        refuse(t->l->m, "a texture function may take only a bias, a level, gradients and a constant offset");
    if (mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask)) {
        set_field(t, "level", operand(t->l, t->in, at++)->scalars[0]);
        t->level_mode = mask & SpvImageOperandsBiasMask ? "PC_LEVEL_BIASED" : "PC_LEVEL_GIVEN";
    }
    if (mask & SpvImageOperandsGradMask) {
        set_fields(t, "along_x", operand(t->l, t->in, at++));
        set_fields(t, "along_y", operand(t->l, t->in, at++));
        t->level_mode = "PC_LEVEL_FROM_GRADIENTS";
    }
    if (mask & SpvImageOperandsConstOffsetMask) t->offset = operand(t->l, t->in, at);
}

// `form` may name `first` and `second` as $0 and $1.
static void finish_lookup(lookup *t, const char *form, node *first, node *second) {
    node *arguments[MAX_INPUTS + 3] = {first, second};
    for (uint32_t i = 0; i < t->input_count; i++) arguments[(first ? 2 : 0) + i] = t->inputs[i];
    node *call = add_node(t->l, NODE_CALL, false, form, arguments);
    value *result = define_result(t->l, t->in);
    for (uint32_t c = 0; c < result->count; c++) {
        call->results[c] = add_varying(t->l, true, text(t->l->m, "batch->lookup.texel[%u][k]", c), call);
        result->scalars[c] = reinterpret(t->l, call->results[c], is_float_at(t->l, t->in->type, c));
    }
}

static inline uint32_t coordinate_count(const lookup *t) { return t->kind == PC_TEXTURE_2D ? 2 : 3; }

static void lower_sample(lowering *l, const instruction *in, bool compares, bool projects) {
    lookup t = start_lookup(l, in);
    const value *coordinates = operand(l, in, 1);
    uint32_t count = coordinate_count(&t);
    for (uint32_t c = 0; c < count + compares; c++) {
        node *n = c < count ? coordinates->scalars[c] : operand(l, in, 2)->scalars[0];
        if (projects) n = FLOAT_OF(l, "$0 / $1", n, coordinates->scalars[count]);
        set_field(&t, c < count ? text(l->m, "at[%u]", c) : "reference", n);
    }
    read_image_operands(&t, compares ? 3 : 2);
    const char *form =
        text(l->m, "pc_sample(&batch->lookup, &samplers[%u], %s, $0[0], $1[0], $c)", t.unit, t.level_mode);
    node *zero = literal(l, false, 0);
    finish_lookup(&t, form, t.offset ? t.offset->scalars[0] : zero, t.offset ? t.offset->scalars[1] : zero);
}

// If `n` is the fragment's own column or row plus constants and uniforms, gives their sum; else NULL.
static node *offset_from_pixel(lowering *l, node *n, node_meaning axis) {
    if (n->meaning == MEANS_TO_INT) return n->arguments[0]->meaning == axis ? literal(l, false, 0) : NULL;
    if (n->meaning != MEANS_INT_SUM) return NULL;
    node *term = n->arguments[1];
    // A uniform is loaded again here, since one from inside a loop might be held lane by lane.
    if (term->meaning == MEANS_SHARED_WORD)
        term = add_node(l, NODE_VALUE, false, term->form, NULL);
    else if (term->block)
        return NULL;
    node *rest = offset_from_pixel(l, n->arguments[0], axis);
    return rest ? INT_OF(l, "$0 + $1", rest, term) : NULL;
}

static void lower_fetch(lowering *l, const instruction *in) {
    enum { LEVEL_OPERAND = 3 };
    lookup t = start_lookup(l, in);
    read_image_operands(&t, 2);
    node *at[3] = {0};
    for (uint32_t c = 0; c < coordinate_count(&t); c++) {
        at[c] = operand(l, in, 1)->scalars[c];
        if (!t.offset || c == 2) continue;
        at[c] = INT_OF(l, "$0 + $1", at[c], t.offset->scalars[c]);
        at[c]->meaning = MEANS_INT_SUM;
    }
    const instruction *level = definition_of(l->m, in->operands[LEVEL_OPERAND]);
    node *x = offset_from_pixel(l, at[0], MEANS_FRAG_X), *y = offset_from_pixel(l, at[1], MEANS_FRAG_Y);
    if (x && y && t.kind == PC_TEXTURE_2D && level->opcode == SpvOpConstant && level->operands[0] == 0) {
        t.input_count = 0; // It needs no level either.
        finish_lookup(&t, text(l->m, "pc_fetch_near_pixel(batch, &samplers[%u], $0[0], $1[0], $c)", t.unit), x, y);
        return;
    }
    for (uint32_t c = 0; c < coordinate_count(&t); c++) set_field(&t, text(l->m, "at[%u]", c), at[c]);
    finish_lookup(&t, text(l->m, "pc_fetch(&batch->lookup, &samplers[%u], $c)", t.unit), NULL, NULL);
}

static void lower_size(lowering *l, const instruction *in) {
    uint32_t unit = start_lookup(l, in).unit;
    value *result = define_result(l, in);
    for (uint32_t axis = 0; axis < result->count; axis++) {
        const char *form = text(l->m, "pc_texture_size(&samplers[%u], $0, %u)", unit, axis);
        result->scalars[axis] = add_node(l, NODE_VALUE, false, form, ARGUMENTS(operand(l, in, 1)->scalars[0]));
    }
}

bool lower_texture(lowering *l, const instruction *in) {
    switch (in->opcode) {
    case SpvOpImage: l->values[in->result] = *operand(l, in, 0); break;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod: lower_sample(l, in, false, false); break;
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod: lower_sample(l, in, true, false); break;
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod: lower_sample(l, in, false, true); break;
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod: lower_sample(l, in, true, true); break;
    case SpvOpImageFetch: lower_fetch(l, in); break;
    case SpvOpImageQuerySizeLod: lower_size(l, in); break;
    default: return false;
    }
    return true;
}
