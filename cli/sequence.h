// Which frames render draws of one file, when they are, and what they are called.
#pragma once

#include "command.h"

enum { NAME_ROOM = 4096 };

// A failure is a wrong call.
bool check_sequence(const settings *given, pc_error *err);
// The frames of this shard run from `*first` up to, but not including, `*end`.
void shard_frames(const settings *given, uint32_t *first, uint32_t *end);
double frame_time(const settings *given, uint32_t frame);
bool frame_name(const settings *given, uint32_t frame, char name[NAME_ROOM], pc_error *err);
