// Which of render's files a call draws, and where each one's pictures go.
#pragma once

#include "sequence.h"

#define FORMATS "png|jpeg|webp|y4m"

// Whether -o names a folder, in which each file gets a name of its own.
bool writes_to_folder(const settings *given);
picture_format format_of(const settings *given);
// A failure is a wrong call.
bool check_outputs(const settings *given, pc_error *err);
bool make_output_folder(const settings *given, pc_error *err);

bool is_in_shard(const settings *given, uint32_t file);
// The settings of a call that draws only this file. They point into `name`.
bool settings_for_file(const settings *given, uint32_t file, char name[NAME_ROOM], settings *out, pc_error *err);
