// Shared by the files that turn SPIR-V instructions into nodes.
#pragma once

#include "function.h"

// A place inside a variable. Offsets count 32-bit words.
typedef struct pointer {
    const instruction *variable;
    uint32_t type;
    uint32_t offset;
    node *moving_offset; // Added to `offset`; NULL when every index was a constant.
} pointer;

// What an id stands for: its scalars, or else a pointer. A sampler is the pointer to its variable.
typedef struct value {
    node **scalars;
    uint32_t count;
    pointer target;
} value;

typedef struct lowering {
    function *f;
    module *m;
    value *values; // By id.
    block *block;  // Where new nodes go.
} lowering;

// ---- Making nodes (nodes.c)

// A node at the end of the current block. It has as many arguments as come before the first NULL.
node *add_node(lowering *l, node_kind kind, bool is_float, const char *form, node *const arguments[]);
#define ARGUMENTS(...) ((node *const[]){__VA_ARGS__, NULL})
// Functions of their arguments alone, which move out of the blocks if those are constants.
node *add_pure(lowering *l, bool is_float, const char *form, node *const arguments[]);
#define FLOAT_OF(l, form, ...) add_pure(l, true, form, ARGUMENTS(__VA_ARGS__))
#define INT_OF(l, form, ...) add_pure(l, false, form, ARGUMENTS(__VA_ARGS__))
// A value that comes from the batch, and so differs between lanes. `after` is a node that must run first, or NULL.
node *add_varying(lowering *l, bool is_float, const char *form, node *after);
node *add_logic(lowering *l, node_meaning logic, node *a, node *b);
node *add_select(lowering *l, node *condition, node *if_true, node *if_false);
node *literal(lowering *l, bool is_float, uint32_t bits);
// The same bits as a float or as an integer.
node *reinterpret(lowering *l, node *n, bool as_float);

// Makes room for the scalars of an instruction's result.
value *define_result(lowering *l, const instruction *in);
static inline const value *operand(const lowering *l, const instruction *in, uint32_t index) {
    return &l->values[in->operands[index]];
}
// A scalar stands for every component.
static inline node *component(const value *v, uint32_t index) { return v->scalars[v->count == 1 ? 0 : index]; }
static inline bool is_float_at(const lowering *l, uint32_t type, uint32_t scalar) {
    return scalar_kind_at(l->m, type, scalar) == PC_SCALAR_FLOAT;
}
node *add_dot(lowering *l, const value *a, const value *b);
// Applies `form` to each component of the instruction's operands, from operand `first` on.
void lower_by_component(lowering *l, const instruction *in, uint32_t first, const char *form);

// ---- Each of these returns false for an instruction that is not its own.

bool lower_composite(lowering *l, const instruction *in);
bool lower_arithmetic(lowering *l, const instruction *in);
bool lower_builtin(lowering *l, const instruction *in);
bool lower_memory(lowering *l, const instruction *in);
bool lower_texture(lowering *l, const instruction *in);

// ---- Variables (lower_memory.c) and the stage's inputs and outputs (lower_io.c)

void store_value(lowering *l, pointer to, node *const *scalars);
node *load_local(lowering *l, uint32_t variable, uint32_t word);
node *load_input(lowering *l, uint32_t variable, uint32_t scalar);
void note_output_store(lowering *l, pointer to);
void publish_outputs(lowering *l);
