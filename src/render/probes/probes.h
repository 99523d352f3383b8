// Reflection probes: when they are captured, and how.
//
// A probe's state moves on only in passes, as they run, and lit draws read it as they run. So a frame that fails
// leaves each probe with a whole picture or with none.
#pragma once

#include "render/shot.h"
#include "scene/probe.h"

// ---- schedule.c

// Adds a live frame's share of the work on the scene's probes, before any pass of the view. It reads only what whoever
// asks for a shot sets. A frame that shows a scene several times does the work once.
bool pc_probe_passes_add(const pc_shot *viewer, pc_error *err);
// Captures all the scene's probes afresh, for a still. Each takes a frame. One is open before, and after a success.
bool pc_probes_capture_all(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_error *err);

// ---- capture.c

typedef struct pc_capture {
    pc_engine *engine;
    pc_probe *probe;
    const pc_view_desc *view; // Whose light, sky and fog it sees.
    bool is_for_still;
} pc_capture;

// Adds the passes that draw a face of the probe's `drawing`, from a picture `fineness` times its size: 1 or 2. The
// first face sets the cube's exposure.
bool pc_probe_face_add(const pc_capture *capture, uint32_t face, uint32_t fineness, pc_error *err);

// ---- exposure.c

// A factor that fits the light of a prepared shot's whole scene into 16-bit floats.
float pc_probe_exposure(const pc_shot *shot);

static inline bool pc_view_has_probes(const pc_view_desc *view) { return view->probes && !view->plain; }
static inline pc_vec3 pc_probe_position(const pc_probe *probe) { return pc_mat4_column(&probe->node->world, 3); }
