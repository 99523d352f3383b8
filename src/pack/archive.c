#include "pack/archive.h"

#include "base/path.h"

#include <stdio.h>

typedef struct file_record {
    pc_place name, bytes;
    uint64_t size;
    uint32_t kind, unused;
} file_record;

bool pc_archive_name(const pc_archive *archive, const char *path, char name[PC_PATH_ROOM], pc_error *err) {
    const size_t folder_length = pc_folder_length(archive->path);
    if (strncmp(path, archive->path, folder_length) != 0
        || snprintf(name, PC_PATH_ROOM, "%s", path + folder_length) >= PC_PATH_ROOM)
        return pc_fail(err, PC_ERROR_FILE, "it is not one of the scene's files");
    pc_path_simplify(name);
    return true;
}

static int compare(const pc_archived_file *file, const char *name, pc_file_kind kind) {
    int order = strcmp(file->name, name);
    return order ? order : (file->kind > kind) - (file->kind < kind);
}

bool pc_archive_find(const pc_archive *archive, const char *name, pc_file_kind kind, size_t *index) {
    size_t low = 0, high = archive->files.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare(&archive->files.items[middle], name, kind) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < archive->files.count && compare(&archive->files.items[low], name, kind) == 0;
}

static bool open_archived(void *user, const char *path, pc_file_kind kind, pc_bytes *out, pc_error *err) {
    const pc_archive *archive = user;
    char name[PC_PATH_ROOM];
    size_t index;
    if (!pc_archive_name(archive, path, name, err)) return false;
    if (!pc_archive_find(archive, name, kind, &index)) return pc_fail(err, PC_ERROR_FILE, "it is not in the pack");
    *out = archive->files.items[index].bytes;
    return true;
}

pc_file_source pc_archive_source(pc_archive *archive) {
    return (pc_file_source){.open = open_archived, .user = archive, .lends = true};
}

bool pc_archive_read(const pc_allocator *allocator, pc_pack_reader *pack, pc_archive *archive) {
    uint32_t count;
    const file_record *records = pc_pack_records(pack, PC_PACK_FILES, sizeof *records, &count);
    if (!pc_pack_ok(pack) || !pc_array_reserve(allocator, &archive->files, count, pack->err)) return false;
    for (uint32_t i = 0; i < count && pc_pack_ok(pack); i++) {
        pc_archived_file file = {pc_pack_text(pack, records[i].name), .kind = records[i].kind};
        file.bytes = (pc_bytes){pc_pack_array(pack, records[i].bytes, records[i].size, 1), (size_t)records[i].size};
        if (i > 0 && compare(&archive->files.items[i - 1], file.name, file.kind) >= 0)
            pc_pack_set_error(pack, "its files are out of order");
        archive->files.items[archive->files.count++] = file;
    }
    return pc_pack_ok(pack);
}

void pc_archive_write(const pc_archive *archive, pc_pack_writer *pack) {
    pc_pack_append(pack, PC_PACK_FILES, NULL, 0); // With the section, even an empty one, a scene reads nothing else.
    for (size_t i = 0; i < archive->files.count; i++) {
        const pc_archived_file *file = &archive->files.items[i];
        file_record record = {pc_pack_put_text(pack, file->name), .size = file->bytes.size, .kind = file->kind};
        record.bytes = pc_pack_put(pack, file->bytes.data, file->bytes.size, 1);
        pc_pack_append(pack, PC_PACK_FILES, &record, sizeof record);
    }
}
