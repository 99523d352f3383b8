#include "frame/post.h"

#include <math.h>

const char *const pc_tonemap_names[] = {"neutral", "aces", "agx", "none", NULL};

#define PC_FIELD_OWNER pc_grading
static const pc_field grading_rows[] = {
    PC_ROW(warmth, NUMBER, -4, 4, "stops", "By which red gains on blue."),
    PC_ROW(tint, NUMBER, -4, 4, "stops", "By which those two gain on green."),
    PC_ROW(gain, RGB, 0, 100, "", "Multiplies the light."),
    PC_ROW(saturation, NUMBER, 0, 4, "", "0 is grey."),
    PC_ROW(contrast, NUMBER, 0.1, 4, "", "Multiplies each distance in stops from middle grey."),
    PC_ROW(lift, RGB, 0, 1, "", "What black becomes."),
    PC_HANDLE_ROW(table, "textures", "A look-up table, as N squares of N by N in a row."),
};
static const pc_field_table grading = PC_TABLE("grading", grading_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_auto_exposure
static const pc_field exposure_rows[] = {
    PC_FLAG_ROW(enabled, "Whether exposure follows the light."),
    PC_ROW(low, NUMBER, 0, 1, "", "The share of the picture, from its darkest, where the metered band starts."),
    PC_ROW(high, NUMBER, 0, 1, "", "Where it ends."),
    PC_ROW(target, NUMBER, 0.001, 100, "", "The luminance that the band's average is brought to."),
    PC_ROW(rise, NUMBER, 0, 1000, "stops/s", "How fast a live view brightens."),
    PC_ROW(fall, NUMBER, 0, 1000, "stops/s", "How fast it darkens."),
    PC_ROW(min_stops, NUMBER, -32, 32, "stops", "The lowest that it goes."),
    PC_ROW(max_stops, NUMBER, -32, 32, "stops", "The highest."),
};
static const pc_field_table exposure = PC_TABLE("auto_exposure", exposure_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_post
static const pc_field rows[] = {
    PC_TABLE_ROW(grading, grading, "Changes the colours."),
    PC_ROW(vignette, NUMBER, 0, 1, "", "The share of their light that the corners lose."),
    PC_ROW(grain, NUMBER, 0, 0.5, "", "The standard deviation, in mid-tones, of noise that changes with time."),
    PC_ROW(aberration, NUMBER, 0, 0.1, "",
           "How far red and blue lie from green, as a share of the way from the middle."),
    PC_FLAG_ROW(dither, "Hides the bands of slow gradients."),
    PC_TABLE_ROW(auto_exposure, exposure, "Exposure that follows the light. The view's own is added to it.",
                 .role = true),
};
const pc_field_table pc_post_fields = PC_TABLE("post", rows);

pc_post pc_post_defaults(void) {
    return (pc_post){
        .grading = {.gain = {1, 1, 1}, .saturation = 1, .contrast = 1},
        .auto_exposure =
            {.low = 0.8f, .high = 1, .target = 0.5f, .rise = 1, .fall = 3, .min_stops = -16, .max_stops = 8},
    };
}

bool pc_post_check(const pc_post *post, pc_error *err) {
    const pc_auto_exposure *meter = &post->auto_exposure;
    return pc_fields_check(&pc_post_fields, post, "view post", err)
           && pc_check_range(meter->high, meter->low, 1, "view post.auto_exposure.high", err)
           && pc_check_range(meter->max_stops, meter->min_stops, INFINITY, "view post.auto_exposure.max_stops", err);
}
