#include "interface.h"

#include <string.h>

enum { BLOCK_SET, SAMPLER_SET, STD140_ROW = 16 };

uint32_t interface_place(const module *m, uint32_t variable, uint32_t scalar) {
    uint32_t type = pointee_of(m, variable);
    while (part_count(m, type) && definition_of(m, type)->opcode != SpvOpTypeVector) {
        if (definition_of(m, type)->opcode == SpvOpTypeStruct)
            refuse(m, "'%s' is a struct or a block; inputs and outputs must be plain variables", name_of(m, variable));
        type = part_type(m, type, 0);
    }
    if (decoration_of(m, variable, SpvDecorationComponent) != ABSENT)
        refuse(m, "'%s' has a component qualifier, which WebGL2 lacks", name_of(m, variable));
    uint32_t width = scalar_count(m, type);
    return (decoration_of(m, variable, SpvDecorationLocation) + scalar / width) * 4 + scalar % width;
}

uint32_t interface_size(const module *m, uint32_t type) {
    uint32_t parts = part_count(m, type);
    switch (definition_of(m, type)->opcode) {
    case SpvOpTypeArray: return parts * decoration_of(m, type, SpvDecorationArrayStride);
    case SpvOpTypeMatrix: return parts * STD140_ROW;
    case SpvOpTypeStruct: {
        uint32_t last = member_decoration_of(m, type, parts - 1, SpvDecorationOffset);
        return (uint32_t)pc_round_up(last + interface_size(m, part_type(m, type, parts - 1)), STD140_ROW);
    }
    default: return scalar_count(m, type) * (uint32_t)sizeof(float);
    }
}

// Takes place `index` of `count` for a symbol. Both stages may use a place, under one name.
static void claim(symbol *places, uint32_t count, uint32_t index, symbol claimant, const char *what) {
    if (index >= count) refuse(claimant.m, "'%s' needs a %s from 0 to %u", claimant.name, what, count - 1);
    if (places[index].m && strcmp(places[index].name, claimant.name) != 0)
        refuse(claimant.m, "'%s' and '%s' both have %s %u", places[index].name, claimant.name, what, index);
    places[index] = claimant;
}

static uint32_t binding_in_set(const module *m, uint32_t variable, uint32_t set, const char *name) {
    if (decoration_of(m, variable, SpvDecorationDescriptorSet) != set) refuse(m, "'%s' must be in set %u", name, set);
    return decoration_of(m, variable, SpvDecorationBinding);
}

static void add_block(interface *io, const module *m, uint32_t variable) {
    uint32_t type = pointee_of(m, variable);
    if (decoration_of(m, type, SpvDecorationBlock) == ABSENT)
        refuse(m, "'%s' is a storage buffer or an array of blocks, which are not supported", name_of(m, variable));
    const char *name = name_of(m, type);
    uint32_t binding = binding_in_set(m, variable, BLOCK_SET, name), size = interface_size(m, type);
    claim(io->blocks, PC_MAX_UNIFORM_BLOCKS, binding, (symbol){m, type, name}, "block binding");
    if (size > PC_MAX_UNIFORM_BLOCK_SIZE)
        refuse(m, "the block '%s' has %u bytes; WebGL2 allows %d", name, size, PC_MAX_UNIFORM_BLOCK_SIZE);
    pc_shader_block *block = &io->shader.blocks[binding];
    if (block->name && block->size != size) refuse(m, "the block '%s' differs between the stages", name);
    *block = (pc_shader_block){name, size};
}

static void add_sampler(interface *io, const module *m, uint32_t variable) {
    enum { SAMPLED_TYPE, DIMENSIONS, DEPTH, ARRAYED, MULTISAMPLED }; // The operands of OpTypeImage.
    const char *name = name_of(m, variable);
    const instruction *type = definition_of(m, pointee_of(m, variable));
    if (type->opcode != SpvOpTypeSampledImage) refuse(m, "'%s' must be a single combined sampler", name);
    const uint32_t *image = definition_of(m, type->operands[0])->operands;
    bool cube = image[DIMENSIONS] == SpvDimCube && !image[ARRAYED];
    if ((!cube && image[DIMENSIONS] != SpvDim2D) || image[MULTISAMPLED])
        refuse(m, "'%s' must be a 2D, 2D array or cube sampler", name);
    uint32_t binding = binding_in_set(m, variable, SAMPLER_SET, name);
    claim(io->samplers, PC_MAX_SAMPLERS, binding, (symbol){m, variable, name}, "sampler binding");
    pc_texture_kind kind = cube ? PC_TEXTURE_CUBE : image[ARRAYED] ? PC_TEXTURE_ARRAY : PC_TEXTURE_2D;
    io->shader.samplers[binding] =
        (pc_shader_sampler){name, kind, scalar_kind_at(m, image[SAMPLED_TYPE], 0), image[DEPTH] == 1};
}

// Records the kind of scalar at each location that a variable covers.
static void add_locations(const module *m, uint32_t variable, pc_scalar_kind *kinds, uint32_t count) {
    uint32_t type = pointee_of(m, variable);
    for (uint32_t scalar = 0; scalar < scalar_count(m, type); scalar++) {
        uint32_t location = interface_place(m, variable, scalar) / 4;
        if (location >= count) refuse(m, "'%s' needs a location from 0 to %u", name_of(m, variable), count - 1);
        kinds[location] = scalar_kind_at(m, type, scalar);
    }
}

static void add_attribute(interface *io, const module *m, uint32_t variable) {
    add_locations(m, variable, io->shader.attributes, PC_MAX_ATTRIBUTES);
    io->attributes[decoration_of(m, variable, SpvDecorationLocation)] = (symbol){m, variable, name_of(m, variable)};
}

// OpenGL matches the stages by name, and the cpu back end by location, so both must agree.
static void require_vertex_output(const interface *io, uint32_t input) {
    const module *vertex = io->vertex, *fragment = io->fragment;
    const char *name = name_of(fragment, input);
    for (const instruction *in = vertex->instructions; in->opcode != SpvOpFunction; in++) {
        if (in->opcode != SpvOpVariable || in->operands[0] != SpvStorageClassOutput) continue;
        if (strcmp(name_of(vertex, in->result), name) == 0
            && interface_place(vertex, in->result, 0) == interface_place(fragment, input, 0)
            && scalar_count(vertex, pointee_of(vertex, in->result))
                   == scalar_count(fragment, pointee_of(fragment, input)))
            return;
    }
    refuse(fragment, "the vertex stage writes no output with the name, type and location of the input '%s'", name);
}

static void add_fragment_input(interface *io, const module *m, uint32_t variable) {
    if (decoration_of(m, variable, SpvDecorationNoPerspective) != ABSENT)
        refuse(m, "'%s' is noperspective, which WebGL2 lacks", name_of(m, variable));
    pc_scalar_kind kinds[PC_MAX_VARYING_VECTORS];
    add_locations(m, variable, kinds, PC_MAX_VARYING_VECTORS);
    require_vertex_output(io, variable);
    for (uint32_t scalar = 0; scalar < scalar_count(m, pointee_of(m, variable)); scalar++) {
        if (decoration_of(m, variable, SpvDecorationFlat) != ABSENT) io->flat_slots |= 1ull << io->varying_count;
        io->varying_slots[interface_place(m, variable, scalar)] = io->varying_count++;
    }
}

static void add_variable(interface *io, const module *m, uint32_t variable, SpvStorageClass storage) {
    bool located = decoration_of(m, variable, SpvDecorationLocation) != ABSENT;
    switch (storage) {
    case SpvStorageClassUniform: add_block(io, m, variable); break;
    case SpvStorageClassUniformConstant: add_sampler(io, m, variable); break;
    case SpvStorageClassInput:
        if (located) (m->is_fragment ? add_fragment_input : add_attribute)(io, m, variable);
        if (decoration_of(m, variable, SpvDecorationBuiltIn) == SpvBuiltInPointCoord) {
            io->point_coord_slot = io->varying_count;
            io->varying_count += 2;
        }
        break;
    case SpvStorageClassOutput:
        if (located && m->is_fragment) add_locations(m, variable, io->shader.outputs, PC_MAX_COLOR_TARGETS);
        break;
    case SpvStorageClassPrivate: break;
    default: refuse(m, "'%s' is a push constant or a buffer; use a uniform block", name_of(m, variable));
    }
}

static void add_stage(interface *io, const module *m) {
    for (const instruction *in = m->instructions; in->opcode != SpvOpFunction; in++) {
        uint32_t id = in->result ? decoration_of(m, in->result, SpvDecorationSpecId) : ABSENT;
        if (in->opcode == SpvOpVariable) add_variable(io, m, in->result, in->operands[0]);
        if (id == ABSENT) continue;
        claim(io->constants, PC_MAX_CONSTANTS, id, (symbol){m, in->result, name_of(m, in->result)}, "constant_id");
        io->shader.constants[id] = scalar_kind_at(m, in->type, 0);
    }
}

void interface_link(interface *io, module *vertex, module *fragment) {
    *io = (interface){vertex, fragment, .shader.name = vertex->shader_name, .point_coord_slot = ABSENT};
    for (size_t i = 0; i < PC_COUNT_OF(io->varying_slots); i++) io->varying_slots[i] = ABSENT;
    add_stage(io, vertex);
    add_stage(io, fragment);
}
