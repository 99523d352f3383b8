/// Shadows in a side view.
#ifndef PETRICHOR_BLOCKER_H
#define PETRICHOR_BLOCKER_H

#include <petrichor/maths.h>

/// Stops the light of lamps at the element's outline, at the filled cells of a tile map, or at the box around a text.
/// Its shadow starts on its far side, so its own face stays lit, and falls on things at every depth.
///
/// A flat or pinned element blocks nothing. A lamp inside a blocker shines from the nearest open place, unless it is
/// the lamp of that element or of one under it, which it then shines through.
typedef struct pc_blocker {
    bool enabled;          ///< Default: false.
    const pc_vec2 *points; ///< Copied. A polygon in the element's space that blocks in place of the outline. It may be
                           ///< concave, and may not cross itself.
    uint32_t point_count;  ///< 0, or at least 3. Default: 0.
} pc_blocker;

#endif
