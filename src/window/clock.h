// Turning the uneven time between frames into whole steps.
#pragma once

#include <stdint.h>

// Set the first two fields and leave the last zero.
typedef struct pc_step_clock {
    double step; // In seconds.
    uint32_t max_steps;
    double owed; // The part of a step that has passed and not been taken: the blend for drawing.
} pc_step_clock;

// Counts the steps that are due. Those past the most are dropped, or a slow frame would make the next one slower.
static inline uint32_t pc_step_clock_advance(pc_step_clock *clock, double seconds) {
    clock->owed += seconds / clock->step;
    uint64_t due = (uint64_t)clock->owed;
    clock->owed -= (double)due;
    return due < clock->max_steps ? (uint32_t)due : clock->max_steps;
}
