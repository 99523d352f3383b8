#define SPV_ENABLE_UTILITY_CODE
#include "module.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// spirv.h defines this inline, and leaves it to one source file to give it a body that can be linked.
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType); // NOLINT(*-redundant-declaration)

enum { HEADER_WORDS = 5, ID_BOUND_WORD = 3 };

void refuse(const module *m, const char *format, ...) {
    if (m->current && m->current->file)
        fprintf(stderr, "%s:%u: ", (const char *)definition_of(m, m->current->file)->operands, m->current->line);
    fprintf(stderr, "error: shader %s, %s stage: ", m->shader_name, m->stage_name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

typedef struct numbered_name {
    uint32_t number;
    const char *name;
} numbered_name;

static const char *find_name(const numbered_name *table, size_t count, uint32_t number) {
    for (size_t i = 0; i < count; i++)
        if (table[i].number == number) return table[i].name;
    return "Unknown";
}

const char *opcode_name(uint32_t opcode) {
    static const numbered_name table[] = {
#include "opcode_names.inc"
    };
    return find_name(table, PC_COUNT_OF(table), opcode);
}

const char *builtin_name(uint32_t number) {
    static const numbered_name table[] = {
#include "builtin_names.inc"
    };
    return find_name(table, PC_COUNT_OF(table), number);
}

void *allocate(const module *m, size_t count, size_t size) {
    pc_error err;
    void *memory = pc_arena_allocate_zeroed(m->arena, count, size, &err);
    if (!memory) refuse(m, "%s", err.message);
    return memory;
}

char *text(const module *m, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *result = allocate(m, size, 1);
    va_start(arguments, format);
    vsnprintf(result, size, format, arguments);
    va_end(arguments);
    return result;
}

pc_bytes read_whole_file(const module *m, const char *path) {
    uint8_t *data = NULL;
    size_t size = 0;
    pc_error err;
    if (!pc_file_read(m->arena->allocator, path, &data, &size, &err)) refuse(m, "%s", err.message);
    pc_bytes copy = {memcpy(allocate(m, size + 1, 1), data, size), size};
    pc_release(m->arena->allocator, data);
    return copy;
}

static instruction split_instruction(const uint32_t *words, uint32_t length) {
    instruction in = {.opcode = words[0] & SpvOpCodeMask};
    bool has_result = false, has_type = false;
    SpvHasResultAndType(in.opcode, &has_result, &has_type);
    uint32_t at = 1;
    if (has_type) in.type = words[at++];
    if (has_result) in.result = words[at++];
    in.operands = words + at;
    in.operand_count = length - at;
    return in;
}

static void index_instructions(module *m, const uint32_t *words, size_t word_count) {
    uint32_t file = 0, line = 0;
    for (size_t at = HEADER_WORDS, length = 0; at < word_count; at += length) {
        length = words[at] >> SpvWordCountShift;
        if (length == 0 || length > word_count - at) refuse(m, "the SPIR-V is cut short");
        instruction in = split_instruction(words + at, (uint32_t)length);
        if (in.opcode == SpvOpLine) file = in.operands[0], line = in.operands[1];
        if (in.opcode == SpvOpLine || in.opcode == SpvOpNoLine) continue;
        in.file = file;
        in.line = line;
        m->instructions[m->instruction_count] = in;
        if (in.result) m->definitions[in.result] = &m->instructions[m->instruction_count];
        m->instruction_count++;
    }
}

module *module_load(pc_arena *arena, const char *shader_name, const char *path, bool is_fragment) {
    module start = {arena, shader_name, is_fragment ? "fragment" : "vertex", .is_fragment = is_fragment};
    module *m = memcpy(allocate(&start, 1, sizeof start), &start, sizeof start);
    pc_bytes file = read_whole_file(m, path);
    const uint32_t *words = (const uint32_t *)file.data;
    size_t word_count = file.size / sizeof(uint32_t);
    if (word_count < HEADER_WORDS || words[0] != SpvMagicNumber) refuse(m, "%s is not SPIR-V", path);
    m->id_count = words[ID_BOUND_WORD];
    m->instructions = allocate(m, word_count, sizeof(instruction));
    m->definitions = allocate(m, m->id_count, sizeof(instruction *));
    index_instructions(m, words, word_count);
    return m;
}

// The first instruction with this opcode whose operands start with `key`. Names and decorations all precede the code.
static const instruction *find_annotation(const module *m, SpvOp opcode, const uint32_t *key, uint32_t key_length) {
    const instruction *in = m->instructions, *end = in + m->instruction_count;
    for (; in < end && in->opcode != SpvOpFunction; in++)
        if (in->opcode == opcode && memcmp(in->operands, key, key_length * sizeof *key) == 0) return in;
    return NULL;
}

const char *name_of(const module *m, uint32_t id) {
    const instruction *in = find_annotation(m, SpvOpName, &id, 1);
    return in ? (const char *)&in->operands[1] : "";
}

const char *member_name_of(const module *m, uint32_t type, uint32_t member) {
    const instruction *in = find_annotation(m, SpvOpMemberName, (uint32_t[]){type, member}, 2);
    return in ? (const char *)&in->operands[2] : "";
}

uint32_t decoration_of(const module *m, uint32_t id, SpvDecoration decoration) {
    const instruction *in = find_annotation(m, SpvOpDecorate, (uint32_t[]){id, decoration}, 2);
    return !in ? ABSENT : in->operand_count > 2 ? in->operands[2] : 0;
}

uint32_t member_decoration_of(const module *m, uint32_t type, uint32_t member, SpvDecoration decoration) {
    const instruction *in = find_annotation(m, SpvOpMemberDecorate, (uint32_t[]){type, member, decoration}, 3);
    return !in ? ABSENT : in->operand_count > 3 ? in->operands[3] : 0;
}

uint32_t part_count(const module *m, uint32_t type) {
    const instruction *in = definition_of(m, type);
    switch (in->opcode) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return in->operands[1];
    case SpvOpTypeStruct: return in->operand_count;
    case SpvOpTypeArray: {
        const instruction *length = definition_of(m, in->operands[1]);
        if (length->opcode != SpvOpConstant) refuse(m, "an array's length cannot be a specialisation constant");
        return length->operands[0];
    }
    default: return 0;
    }
}

uint32_t part_type(const module *m, uint32_t type, uint32_t part) {
    const instruction *in = definition_of(m, type);
    return in->operands[in->opcode == SpvOpTypeStruct ? part : 0];
}

uint32_t scalars_before_part(const module *m, uint32_t type, uint32_t part) {
    if (definition_of(m, type)->opcode != SpvOpTypeStruct) return part * scalar_count(m, part_type(m, type, 0));
    uint32_t count = 0;
    for (uint32_t member = 0; member < part; member++) count += scalar_count(m, part_type(m, type, member));
    return count;
}

uint32_t scalar_count(const module *m, uint32_t type) {
    uint32_t parts = part_count(m, type);
    return parts ? scalars_before_part(m, type, parts) : 1;
}

pc_scalar_kind scalar_kind_at(const module *m, uint32_t type, uint32_t scalar) {
    for (uint32_t part = 0; part < part_count(m, type); part++) {
        uint32_t inner = part_type(m, type, part), count = scalar_count(m, inner);
        if (scalar < count) return scalar_kind_at(m, inner, scalar);
        scalar -= count;
    }
    const instruction *in = definition_of(m, type);
    if (in->opcode == SpvOpTypeBool) return PC_SCALAR_BOOL;
    if (in->opcode != SpvOpTypeFloat && in->opcode != SpvOpTypeInt)
        refuse(m, "a value of the type Op%s is not supported", opcode_name(in->opcode));
    if (in->operands[0] != 32) refuse(m, "%u-bit numbers are not supported; WebGL2 has 32 bits only", in->operands[0]);
    return in->opcode == SpvOpTypeFloat ? PC_SCALAR_FLOAT : in->operands[1] ? PC_SCALAR_INT : PC_SCALAR_UINT;
}
