/// Shadows in a side view.
#ifndef PETRICHOR_BLOCKER_H
#define PETRICHOR_BLOCKER_H

#include <petrichor/maths.h>

/// Stops the light of lamps at the element's outline, or at the filled cells of a tile map. Its own face stays lit.
typedef struct pc_blocker {
    bool enabled;          ///< Default: false.
    const pc_vec2 *points; ///< Copied. A polygon in the element's space that blocks in place of the outline.
    uint32_t point_count;  ///< Default: 0.
} pc_blocker;

#endif
