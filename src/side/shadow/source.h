// A lamp as shadows see it: a disc in the picture's plane that is clear of every blocker.
//
// Shadows start at the edges by which light leaves a blocker, so its own face stays lit. Each such edge hides a share
// of the disc from a point, and the shares add up, so no light passes between edges that meet.
#pragma once

#include "side/shadow/casters.h"

typedef struct pc_light_source {
    pc_vec2 center;
    float radius;
} pc_light_source;

pc_light_source pc_place_source(const pc_posed_shadows *shadows, const pc_shine *shine);

typedef struct pc_edge_search {
    pc_caster_search casters;
    const pc_shine *shine;
    pc_light_source source;
    const pc_caster *caster;
    uint32_t next;
} pc_edge_search;

// Finds the edges that may shade the places from `min` to `max`. They come measured from the source's centre.
pc_edge_search pc_search_shading_edges(const pc_posed_shadows *shadows, const pc_shine *shine, pc_light_source source,
                                       pc_vec2 min, pc_vec2 max);
bool pc_next_shading_edge(pc_edge_search *search, pc_edge *out);

// The share of a source of that radius which the edges hide from a point. All are measured from its centre.
float pc_hidden_share(const pc_edge *edges, uint32_t count, float radius, pc_vec2 point);
// The share of a lamp that a place can see. `shadows` may be NULL.
float pc_visible_share(const pc_posed_shadows *shadows, const pc_shine *shine, pc_vec2 place);
