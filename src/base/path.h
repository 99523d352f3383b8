// Paths as text, with no look at any file.
#pragma once

#include "base/reading.h"

// tolower() depends on the locale.
static inline int pc_ascii_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
// Whether a name ends in `suffix`, which is in lower case, in either case.
bool pc_name_ends_with(const char *name, const char *suffix);
// Up to and including the last slash.
size_t pc_folder_length(const char *path);
// Takes out each ".", each doubled slash, and each ".." with the folder before it.
void pc_path_simplify(char *path);

// The path of the file that the file at `from` calls `name`. Either slash separates folders. A URL or an absolute path
// is never followed: only its last part is looked for, beside `from`. A name that leads out of the folder of `from` is
// refused, unless it suits `kind` or files of that kind are known by their bytes.
bool pc_reference_path(const char *from, const char *name, pc_file_kind kind, char path[PC_PATH_ROOM], pc_error *err);
// "/a", "\\server\a", "C:\a" and "https://host/a" are; "a:b.png" is not.
bool pc_name_is_absolute(const char *name);
