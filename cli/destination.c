#include "destination.h"

#include "files.h"
#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *const extensions[] = {
    [FORMAT_PNG] = ".png", [FORMAT_JPEG] = ".jpg", [FORMAT_WEBP] = ".webp", [FORMAT_Y4M] = ".y4m"};

bool writes_to_folder(const settings *given) {
    return given->file_count > 1 || given->output[strlen(given->output) - 1] == '/' || is_folder(given->output);
}

static bool format_in_name(const char *name, picture_format *out) {
    const char *extension = strcmp(name, "-") == 0 ? ".y4m" : strrchr(name, '.');
    if (extension && strcasecmp(extension, ".jpeg") == 0) extension = ".jpg";
    for (picture_format format = 0; extension && format < COUNT_OF(extensions); format++)
        if (strcasecmp(extension, extensions[format]) == 0) return *out = format, true;
    return false;
}

picture_format format_of(const settings *given) {
    picture_format format = given->format;
    if (!given->has_format && !writes_to_folder(given)) format_in_name(given->output, &format);
    return format;
}

static int compare_stems(const void *first, const void *second) {
    const stem *a = first, *b = second;
    return a->length != b->length ? a->length - b->length : memcmp(a->text, b->text, (size_t)a->length);
}

// Over all the files and not the shard's, or two shards could write one name.
static bool check_names_differ(const settings *given, pc_error *err) {
    stem *stems = calloc(given->file_count, sizeof *stems);
    if (!stems) return fail(err, "out of memory for the names of %u files", given->file_count);
    for (uint32_t i = 0; i < given->file_count; i++) stems[i] = stem_of(given->files[i]);
    qsort(stems, given->file_count, sizeof *stems, compare_stems);
    bool ok = true;
    for (const stem *next = stems + 1; ok && next < stems + given->file_count; next++)
        ok = compare_stems(next - 1, next) != 0
             || fail(err, "%s and %s would both be written as %.*s%s; draw them into different folders", next[-1].file,
                     next->file, next->length, next->text, extensions[format_of(given)]);
    free(stems);
    return ok;
}

// One file's sequence is split by frames, and anything else by files.
static bool splits_files(const settings *given) { return given->file_count > 1 || !given->frames; }

bool is_in_shard(const settings *given, uint32_t file) {
    return !splits_files(given) || file % given->shard_count == given->shard - 1;
}

bool settings_for_file(const settings *given, uint32_t file, char name[NAME_ROOM], settings *out, pc_error *err) {
    *out = *given;
    out->files += file, out->file_count = 1;
    out->format = format_of(given), out->has_format = true;
    if (splits_files(given)) out->shard = out->shard_count = 1;
    if (!writes_to_folder(given)) return true;

    const stem own = stem_of(given->files[file]);
    const bool is_numbered = given->frames && out->format != FORMAT_Y4M;
    const bool has_slash = given->output[strlen(given->output) - 1] == '/';
    char plain[NAME_ROOM / 2 - sizeof "-%04d.webp"], *end = name;
    if (snprintf(plain, sizeof plain, "%s%s%.*s", given->output, has_slash ? "" : "/", own.length, own.text)
        >= (int)sizeof plain)
        return fail(err, "%.40s...: the name is too long", plain);
    for (const char *rest = plain; *rest; *end++ = *rest++)
        if (*rest == '%' && is_numbered) *end++ = '%';
    snprintf(end, (size_t)(name + NAME_ROOM - end), "%s%s", is_numbered ? "-%04d" : "", extensions[out->format]);
    out->output = name;
    return true;
}

static bool check_format(const settings *given, pc_error *err) {
    const picture_format format = format_of(given);
    picture_format named = format;
    const bool names_a_file = format_in_name(given->output, &named) && !is_folder(given->output);
    if (names_a_file && given->file_count > 1)
        return fail(err, "-o is \"%s\"; for several files it must be a folder", given->output);
    if (names_a_file && named != format) return fail(err, "--format and the name \"%s\" disagree", given->output);
    if (given->has_quality && format != FORMAT_JPEG && format != FORMAT_WEBP)
        return fail(err, "--quality is for JPEG and WebP");
    if (given->has_background && given->view.background == PC_BACKGROUND_TRANSPARENT
        && (format == FORMAT_JPEG || format == FORMAT_Y4M))
        return fail(err, "%s cannot be transparent; PNG and WebP can", format == FORMAT_JPEG ? "JPEG" : "Y4M video");
    return true;
}

bool check_outputs(const settings *given, pc_error *err) {
    char name[NAME_ROOM];
    settings first;
    if (given->has_shard && !given->frames && !writes_to_folder(given))
        return fail(err, "--shard needs --frames, or a folder for -o");
    if (given->shard_count > 1 && !splits_files(given) && writes_to_folder(given) && format_of(given) == FORMAT_Y4M)
        return fail(err, "every shard would write the same video in %s; give each a name of its own", given->output);
    if (given->json && strcmp(given->output, "-") == 0)
        return fail(err, "--json and -o - would both write to standard output");
    return check_format(given, err) && check_names_differ(given, err) && settings_for_file(given, 0, name, &first, err)
           && check_sequence(&first, err);
}

bool make_output_folder(const settings *given, pc_error *err) {
    if (!writes_to_folder(given)) return true;
    char path[NAME_ROOM];
    snprintf(path, sizeof path, "%s/", given->output);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && !is_folder(path))
            return fail(err, "%s: cannot make the folder: %s", path, strerror(errno == EEXIST ? ENOTDIR : errno));
        *slash = '/';
    }
    return true;
}
