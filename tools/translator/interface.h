// What a pair of stages shows to the outside, checked against WebGL2's limits and against each other.
#pragma once

#include "module.h"

// A variable or a constant in one of the stages. An unused place has no module.
typedef struct symbol {
    const module *m;
    uint32_t id;
    const char *name;
} symbol;

typedef struct interface {
    module *vertex, *fragment;
    pc_shader shader; // All but the texts and the cpu programs.
    symbol attributes[PC_MAX_ATTRIBUTES], constants[PC_MAX_CONSTANTS];
    symbol blocks[PC_MAX_UNIFORM_BLOCKS], samplers[PC_MAX_SAMPLERS];
    // The cpu back end packs the components that the fragment stage declares. This maps location * 4 + component to
    // a packed slot, or to ABSENT.
    uint32_t varying_slots[PC_MAX_VARYING_VECTORS * 4];
    uint32_t varying_count, point_coord_slot;
    uint64_t flat_slots;
} interface;

void interface_link(interface *io, module *vertex, module *fragment);

// location * 4 + component, for a scalar of an input or output variable.
uint32_t interface_place(const module *m, uint32_t variable, uint32_t scalar);
// The bytes that a member of a uniform block takes, with std140's padding at the end of arrays, matrices and structs.
uint32_t interface_size(const module *m, uint32_t type);
