/// What happened in a side view's latest step.
#ifndef PETRICHOR_SIDE_EVENTS_H
#define PETRICHOR_SIDE_EVENTS_H

#include <petrichor/side.h>

typedef enum pc_side_event_kind {
    PC_SIDE_EVENT_TOUCH,     ///< Two bodies met, or one came into a sensor.
    PC_SIDE_EVENT_PART,      ///< They came apart.
    PC_SIDE_EVENT_ENTER,     ///< A body, or an element that swims, came into a liquid.
    PC_SIDE_EVENT_IN_LIQUID, ///< It is in one. This comes at every step from entering until leaving.
    PC_SIDE_EVENT_LEAVE,     ///< It came out, or one of the two was hidden or destroyed.
} pc_side_event_kind;

typedef struct pc_side_event {
    pc_side_event_kind kind;
    /// For a liquid, `other` is the basin. Two bodies get one event each, as `element`, so a game looks only there.
    /// Either may have been destroyed since.
    pc_element element, other;
    pc_vec2 point;   ///< Where they touch, or where it crosses the surface.
    pc_vec2 normal;  ///< From `other` towards `element`.
    float speed;     ///< How fast they closed, or it crossed the surface: 0 if it got in or out some other way.
    float width;     ///< Of its way through the surface.
    float submerged; ///< The share of it that is under the surface.
    float harm;      ///< The liquid's.
} pc_side_event;

/// The list lasts until the next step or the scene's end, whatever else is changed meanwhile.
PC_API bool pc_side_events(pc_engine *engine, pc_side side, const pc_side_event **out, uint32_t *count, pc_error *err);

#endif
