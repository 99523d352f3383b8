// One stage's SPIR-V, indexed by id. The input is what spirv-opt wrote, so it is trusted to be valid.
#pragma once

#include "base/arena.h"
#include "base/file.h"
#include "device/shader.h"

#include <spirv/unified1/spirv.h>

enum { ABSENT = UINT32_MAX >> 1 };

typedef struct instruction {
    SpvOp opcode;
    uint32_t type, result; // 0 where it has none.
    const uint32_t *operands;
    uint32_t operand_count;
    uint32_t file, line; // The id of the source file's name, and the line in it; 0 if unknown.
} instruction;

typedef struct module {
    pc_arena *arena; // All of the translator's memory.
    const char *shader_name, *stage_name;
    bool is_fragment;
    instruction *instructions;
    uint32_t instruction_count, id_count;
    const instruction **definitions; // By id.
    const instruction *current;      // What is being translated, for messages. May be NULL.
} module;

module *module_load(pc_arena *arena, const char *shader_name, const char *path, bool is_fragment);

// Prints the shader, the place and the cause, and ends the program.
_Noreturn void refuse(const module *m, const char *format, ...) PC_PRINTF(2);
const char *opcode_name(uint32_t opcode);
const char *builtin_name(uint32_t number);

// Zeroed memory and text that last until the program ends.
void *allocate(const module *m, size_t count, size_t size);
char *text(const module *m, const char *format, ...) PC_PRINTF(2);
pc_bytes read_whole_file(const module *m, const char *path);

// "" where there is none.
const char *name_of(const module *m, uint32_t id);
const char *member_name_of(const module *m, uint32_t type, uint32_t member);
// The decoration's value, 0 for one that has no value, or ABSENT.
uint32_t decoration_of(const module *m, uint32_t id, SpvDecoration decoration);
uint32_t member_decoration_of(const module *m, uint32_t type, uint32_t member, SpvDecoration decoration);

static inline const instruction *definition_of(const module *m, uint32_t id) { return m->definitions[id]; }
static inline uint32_t type_of(const module *m, uint32_t id) { return definition_of(m, id)->type; }
// The type that a variable or a pointer refers to.
static inline uint32_t pointee_of(const module *m, uint32_t id) {
    return definition_of(m, type_of(m, id))->operands[1];
}

// The components, columns, elements or members of a type; 0 for a scalar.
uint32_t part_count(const module *m, uint32_t type);
uint32_t part_type(const module *m, uint32_t type, uint32_t part);
// A type is flattened into scalars, part after part.
uint32_t scalar_count(const module *m, uint32_t type);
uint32_t scalars_before_part(const module *m, uint32_t type, uint32_t part);
pc_scalar_kind scalar_kind_at(const module *m, uint32_t type, uint32_t scalar);
