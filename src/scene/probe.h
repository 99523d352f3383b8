// What stands behind a node's reflection probe. render/probes/ draws it.
#pragma once

#include "base/fields.h"
#include "scene/scene.h"

#include <petrichor/probe.h>

typedef struct pc_probe_cube {
    pc_device_texture *texture;
    float exposure; // Its texels are radiance times this.
} pc_probe_cube;

// Light goes from `drawing` to `drawn`, to `blurring` and to `shown`. Only a rolling probe keeps more than the last.
typedef struct pc_probe {
    pc_probe_desc desc;
    const pc_node_record *node;
    struct pc_probe *next, **link; // In its scene's list.

    pc_probe_cube drawing, drawn; // Sharp, with plain mips.
    pc_probe_cube blurring, shown;
    uint32_t face;        // The next that a rolling probe draws and blurs.
    bool is_stale;        // Its size has changed, or it has been requested, since `shown` was made.
    bool is_requested;    // To be captured whole.
    uint64_t captured_in; // The frame that made `shown`, or 0.
    uint32_t epoch;       // The device's, when its cubes were drawn.
} pc_probe;

enum { PC_SMALLEST_PROBE = 64, PC_LARGEST_PROBE = 512 };

extern const pc_field_table pc_probe_box_fields;

// The rows of a pc_probe_desc, which lies at `outer` within PC_FIELD_OWNER.
#define PC_PROBE_ROWS(outer)                                                                                       \
    PC_INNER_ROW(outer, range, NUMBER, 0, PC_FAR, "m", "It serves meshes whose middle is this near."),             \
        PC_INNER_ROW(outer, intensity, NUMBER, 0, PC_BRIGHT, "", "Multiplies its light."),                         \
        PC_INNER_ROW(outer, size, WHOLE, PC_SMALLEST_PROBE, PC_LARGEST_PROBE, "texels",                            \
                     "Along a face. It is a power of two."),                                                       \
        PC_INNER_ROW(outer, update, CHOICE, 0, PC_PROBE_ROLLING, "",                                               \
                     "A static probe is captured once. A rolling one redraws a face in every frame.",              \
                     .choices = pc_probe_update_names),                                                            \
        PC_ROW_AS("box", outer box, PC_FIELD_TABLE, PC_RANGE(0, 0, ""),                                            \
                  .help = "The room's walls, to put reflections of them in place.", .table = &pc_probe_box_fields, \
                  .role = true)
extern const char *const pc_probe_update_names[];

bool pc_probes_are_supported(const pc_engine *engine);
// Frees all cubes but the one that is shown, so a rolling probe starts again from its first face.
void pc_probe_drop_work(pc_engine *engine, pc_probe *probe);
// Leaves it waiting if the device has been rebuilt since it was drawn.
void pc_probe_forget_if_lost(pc_engine *engine, pc_probe *probe);
void pc_node_release_probe(pc_engine *engine, pc_node_record *node);
