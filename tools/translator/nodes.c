#include "lower.h"

#include <string.h>

static node *make_node(lowering *l, node_kind kind, bool is_float, const char *form, node *const arguments[]) {
    node *n = allocate(l->m, 1, sizeof *n);
    *n = (node){.kind = kind, .is_float = is_float, .form = form, .number = l->f->node_count++};
    while (arguments && arguments[n->argument_count]) n->argument_count++;
    n->arguments = allocate(l->m, n->argument_count, sizeof(node *));
    for (uint32_t i = 0; i < n->argument_count; i++) n->arguments[i] = arguments[i];
    return n;
}

static node *append(node_list *list, node *n) {
    *(list->last ? &list->last->next : &list->first) = n;
    return list->last = n;
}

node *add_node(lowering *l, node_kind kind, bool is_float, const char *form, node *const arguments[]) {
    node *n = make_node(l, kind, is_float, form, arguments);
    n->block = l->block;
    return append(&l->block->nodes, n);
}

node *add_pure(lowering *l, bool is_float, const char *form, node *const arguments[]) {
    for (uint32_t i = 0; arguments[i]; i++)
        if (arguments[i]->block) return add_node(l, NODE_VALUE, is_float, form, arguments);
    return append(&l->f->constants, make_node(l, NODE_VALUE, is_float, form, arguments));
}

node *add_varying(lowering *l, bool is_float, const char *form, node *after) {
    node *n = add_node(l, NODE_VALUE, is_float, form, ARGUMENTS(after));
    n->varying = true;
    return n;
}

node *add_logic(lowering *l, node_meaning logic, node *a, node *b) {
    node *n = INT_OF(l, logic == MEANS_NOT ? "~$0" : logic == MEANS_AND ? "$0 & $1" : "$0 | $1", a, b);
    n->meaning = logic;
    return n;
}

node *add_select(lowering *l, node *condition, node *if_true, node *if_false) {
    const char *form = if_true->is_float ? "vf_select($0, $1, $2)" : "vi_select($0, $1, $2)";
    node *n = add_pure(l, if_true->is_float, form, ARGUMENTS(condition, if_true, if_false));
    n->meaning = MEANS_SELECT;
    return n;
}

node *literal(lowering *l, bool is_float, uint32_t bits) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    // Nine digits name a float exactly; '#' keeps the point that the suffix needs.
    const char *form = !is_float                    ? text(l->m, "vi(%d)", (int32_t)bits)
                       : __builtin_isfinite(number) ? text(l->m, "vf(%#.9gf)", number)
                                                    : text(l->m, "((vfloat)vi(%d))", (int32_t)bits);
    return make_node(l, NODE_LITERAL, is_float, form, NULL);
}

node *reinterpret(lowering *l, node *n, bool as_float) {
    return n->is_float == as_float ? n : add_pure(l, as_float, as_float ? "(vfloat)$0" : "(vint)$0", ARGUMENTS(n));
}

value *define_result(lowering *l, const instruction *in) {
    value *v = &l->values[in->result];
    v->count = scalar_count(l->m, in->type);
    v->scalars = allocate(l->m, v->count, sizeof(node *));
    return v;
}

node *add_dot(lowering *l, const value *a, const value *b) {
    node *sum = FLOAT_OF(l, "$0 * $1", a->scalars[0], b->scalars[0]);
    for (uint32_t i = 1; i < a->count; i++) sum = FLOAT_OF(l, "$0 + $1 * $2", sum, a->scalars[i], b->scalars[i]);
    return sum;
}

void lower_by_component(lowering *l, const instruction *in, uint32_t first, const char *form) {
    enum { MAX_OPERANDS = 3 };
    value *result = define_result(l, in);
    for (uint32_t c = 0; c < result->count; c++) {
        node *arguments[MAX_OPERANDS + 1] = {0};
        for (uint32_t i = first; i < in->operand_count; i++) arguments[i - first] = component(operand(l, in, i), c);
        result->scalars[c] = add_pure(l, is_float_at(l, in->type, c), form, arguments);
    }
}
