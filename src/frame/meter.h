// Auto exposure: a small picture of a frame's luminance is read back, and exposure follows what it shows.
#pragma once

#include "frame/frames.h"

#include <petrichor/post.h>

// Each scene has one. {0} has seen nothing yet.
typedef struct pc_meter {
    pc_device_readback *readback;
    bool is_in_flight, has_reading;
    uint32_t epoch;     // The device's, when the read-back was asked for.
    float metered_with; // The exposure of the frame that is in flight.
    float wanted, stops;
    double time;
    float reported; // By the latest live frame or still.
} pc_meter;

void pc_meter_release(pc_engine *engine, pc_meter *meter);
// Takes in a reading if one has arrived, and returns the stops for a live frame at `time`. It never waits.
float pc_meter_adapt(pc_engine *engine, pc_meter *meter, const pc_auto_exposure *settings, double time);
// Meters a frame that was drawn with `exposure` in all, unless a reading is in flight. The meter must outlast the
// frame. A read-back that is refused fails nothing.
bool pc_meter_passes_add(pc_engine *engine, pc_meter *meter, pc_resource frame, float exposure, pc_error *err);

// Adds the passes that draw a frame of this shape with this exposure, and hands it to pc_meter_passes_add().
typedef bool pc_trial_function(void *user, pc_target_shape shape, float exposure, pc_meter *meter, pc_error *err);
// Finds the stops for a still of this size, by drawing small frames of its own and waiting for them. The first is the
// one that is open, and none is open afterwards.
bool pc_meter_settle(pc_engine *engine, const pc_auto_exposure *settings, uint32_t width, uint32_t height,
                     pc_trial_function *draw, void *user, float *out, pc_error *err);
