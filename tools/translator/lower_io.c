// A stage's inputs and outputs, as the fields of a pc_batch.
#include "lower.h"

static node *load_varying(lowering *l, uint32_t slot) {
    bool flat = l->f->io->flat_slots >> slot & 1;
    return add_varying(l, true, text(l->m, flat ? "pc_flat(batch, %u, k)" : "pc_interpolate(batch, %u, k)", slot),
                       NULL);
}

static node *load_frag_coord(lowering *l, uint32_t axis) {
    node *n = add_varying(l, true, text(l->m, "batch->frag_coord[%u][k]", axis), NULL);
    n->meaning = axis < 2 ? MEANS_FRAG_X + axis : MEANS_FRAG_DEPTH;
    return n;
}

node *load_input(lowering *l, uint32_t variable, uint32_t scalar) {
    const module *m = l->m;
    switch (decoration_of(m, variable, SpvDecorationBuiltIn)) {
    case SpvBuiltInVertexIndex: return add_varying(l, false, "batch->vertex_index[k]", NULL);
    case SpvBuiltInInstanceIndex: return add_varying(l, false, "batch->instance_index[k]", NULL);
    case SpvBuiltInFrontFacing: return add_varying(l, false, "pc_front_facing(batch, k)", NULL);
    case SpvBuiltInPointCoord: return load_varying(l, l->f->io->point_coord_slot + scalar);
    case SpvBuiltInFragCoord: return load_frag_coord(l, scalar);
    case ABSENT: {
        uint32_t place = interface_place(m, variable, scalar);
        if (m->is_fragment) return load_varying(l, l->f->io->varying_slots[place]);
        return add_varying(l, false, text(m, "batch->attributes[%u][k]", place), NULL);
    }
    default: refuse(m, "%s is not supported; it is not in GLSL ES 3.00", name_of(m, variable));
    }
}

// The built-in output that a scalar of a variable belongs to, or ABSENT. A vertex stage has them in one struct.
static uint32_t builtin_at(const module *m, uint32_t variable, uint32_t scalar) {
    uint32_t type = pointee_of(m, variable), member = 0;
    if (definition_of(m, type)->opcode != SpvOpTypeStruct) return decoration_of(m, variable, SpvDecorationBuiltIn);
    while (scalars_before_part(m, type, member + 1) <= scalar) member++;
    return member_decoration_of(m, type, member, SpvDecorationBuiltIn);
}

void note_output_store(lowering *l, pointer to) {
    switch (builtin_at(l->m, to.variable->result, to.offset)) {
    case SpvBuiltInFragDepth: l->f->writes_depth = true; break;
    case SpvBuiltInPointSize: l->f->writes_point_size = true; break;
    case SpvBuiltInPosition:
    case ABSENT: break;
    default: refuse(l->m, "the only built-in outputs are gl_Position, gl_PointSize and gl_FragDepth");
    }
}

// The field that receives a scalar of an output variable, or NULL if nothing reads it.
static const char *output_field(const lowering *l, uint32_t variable, uint32_t scalar) {
    const module *m = l->m;
    switch (builtin_at(m, variable, scalar)) {
    case SpvBuiltInPosition: return text(m, "position[%u]", scalar);
    case SpvBuiltInPointSize: return l->f->writes_point_size ? "point_size" : NULL;
    case SpvBuiltInFragDepth: return l->f->writes_depth ? "frag_coord[2]" : NULL;
    case ABSENT: {
        uint32_t place = interface_place(m, variable, scalar);
        if (m->is_fragment) return text(m, "colors[%u][%u]", place / 4, place % 4);
        uint32_t slot = place < PC_COUNT_OF(l->f->io->varying_slots) ? l->f->io->varying_slots[place] : ABSENT;
        return slot == ABSENT ? NULL : text(m, "varyings[%u]", slot);
    }
    default: return NULL;
    }
}

void publish_outputs(lowering *l) {
    for (const instruction *in = l->m->instructions; in->opcode != SpvOpFunction; in++) {
        if (in->opcode != SpvOpVariable || in->operands[0] != SpvStorageClassOutput) continue;
        for (uint32_t scalar = 0; scalar < scalar_count(l->m, pointee_of(l->m, in->result)); scalar++) {
            const char *field = output_field(l, in->result, scalar);
            if (!field) continue;
            const char *form = text(l->m, "batch->%s[k] = (vfloat)$0", field);
            add_node(l, NODE_STATEMENT, false, form, ARGUMENTS(load_local(l, in->result, scalar)))->live = true;
        }
    }
}
