#include "animation/playhead.h"

#include "base/scalar.h"

#include <float.h>

float pc_fade_value(const pc_fade *fade) {
    return pc_fade_is_over(fade) ? fade->to : pc_mix(fade->from, fade->to, (float)(fade->elapsed / fade->seconds));
}

pc_playback pc_playback_defaults(void) { return (pc_playback){.stamp = PC_STAMP, .speed = 1}; }

bool pc_check_playback(const pc_rig_record *rig, const pc_playback *playback, pc_error *err) {
    if (!pc_check_stamp(playback->stamp, "playback", err)) return false;
    if (playback->clip != PC_NONE && playback->clip >= rig->desc.clip_count)
        return pc_fail(err, PC_ERROR_ARGUMENT, "there is no clip %u; the rig has %u", playback->clip,
                       rig->desc.clip_count);
    return pc_check_range(playback->repeat, 0, PC_REPEAT_PING_PONG, "playback repeat", err)
           && pc_check_range(playback->speed, -FLT_MAX, FLT_MAX, "playback speed", err)
           && pc_check_range(playback->time, -FLT_MAX, FLT_MAX, "playback time", err);
}

pc_playhead pc_playhead_start(const pc_rig_record *rig, const pc_playback *playback, pc_fade weight) {
    float duration = playback->clip == PC_NONE ? 0 : rig->durations[playback->clip];
    return (pc_playhead){.playback = *playback, .duration = duration, .weight = weight};
}

bool pc_playhead_has_ended(const pc_playhead *head) {
    const pc_playback *playback = &head->playback;
    if (playback->repeat != PC_REPEAT_ONCE) return false;
    return playback->speed < 0 ? playback->time <= 0 : playback->time >= head->duration;
}

void pc_playhead_advance(pc_playhead *head, double seconds) {
    pc_playback *playback = &head->playback;
    head->weight.elapsed += seconds;
    // Kahan's summation: millions of small steps add up to what one long step would give.
    double step = seconds * playback->speed - head->excess, time = playback->time + step;
    head->excess = (time - playback->time) - step;
    playback->time = time;
    if (!pc_playhead_has_ended(head)) return;
    // Time stops with the clip, so that reversing it takes effect at once.
    playback->time = playback->speed < 0 ? 0 : head->duration;
    head->excess = 0;
}

static double wrap(double time, double period) {
    double remainder = fmod(time, period);
    return remainder < 0 ? remainder + period : remainder;
}

float pc_playhead_position(const pc_playhead *head) {
    double time = head->playback.time, duration = head->duration;
    if (duration == 0) return 0;
    if (head->playback.repeat == PC_REPEAT_ONCE) return (float)fmin(fmax(time, 0), duration);
    if (head->playback.repeat == PC_REPEAT_LOOP) return (float)wrap(time, duration);
    double there_and_back = wrap(time, 2 * duration);
    return (float)fmin(there_and_back, 2 * duration - there_and_back);
}
