// The fuzz targets as ordinary tests: on their seeds, whole, cut short and short of memory, and on each earlier find.
#include "support/check.h"
#include "trial.h"

#include "base/file.h"
#include "base/path.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void input_check(const fuzz_target *target, const char *path, parcel *input);

static void check_input(const fuzz_target *target, const char *path, input_check *check) {
    const pc_allocator allocator = pc_system_allocator();
    uint8_t *data;
    size_t size;
    parcel input;
    assert_ok(pc_file_read(&allocator, path, &data, &size, &err));
    parcel_open((pc_bytes){data, size}, target->default_file, &input);
    pc_release(&allocator, data);
    check(target, path, &input);
    parcel_close(&input);
}

// Checks the files FOLDER/TARGET/PATTERN, and counts them. glob() would take brackets in FOLDER for a pattern too.
static size_t check_inputs(const fuzz_target *target, const char *folder, const char *pattern, input_check *check) {
    char path[PC_PATH_ROOM];
    struct dirent **entries = NULL;
    require(snprintf(path, sizeof path, "%s/%s", folder, target->name) < (int)sizeof path);
    const int listed = scandir(path, &entries, NULL, alphasort);
    size_t count = 0;
    for (int i = 0; i < listed; i++) {
        const char *name = entries[i]->d_name;
        if (fnmatch(pattern, name, FNM_PERIOD) == 0) {
            require(snprintf(path, sizeof path, "%s/%s/%s", folder, target->name, name) < (int)sizeof path);
            check_input(target, path, check);
            count++;
        }
        free(entries[i]);
    }
    free((void *)entries);
    return count;
}

// Seeds named "small-" are those that seeds.py writes itself. The others are borrowed from other tests.
static void check_seeds(const char *pattern, input_check *check) {
    for (const fuzz_target *target = fuzz_targets; target->name; target++)
        require(check_inputs(target, SEEDS, pattern, check) > 0);
}

static void expect_accepted(const fuzz_target *target, const char *path, parcel *input) {
    pc_error err;
    if (run_trial(target, &(trial){.input = input, .depth = TRIAL_DRAW}, &err)) return;
    bool needs_optional_library = !strstr(strrchr(path, '/'), "/small-") && err.code == PC_ERROR_UNSUPPORTED;
    if (!needs_optional_library) fail_test("%s: %s", path, err.message);
}

TEST(every_seed_is_accepted) { check_seeds("*", expect_accepted); }

static void expect_harmless(const fuzz_target *target, const char *path, parcel *input) {
    pc_error err;
    run_trial(target, &(trial){.input = input, .depth = TRIAL_DRAW}, &err);
    if (err.code == PC_ERROR_MEMORY) fail_test("%s: %s", path, err.message);
}

TEST(earlier_finds_do_no_harm) {
    size_t count = 0;
    for (const fuzz_target *target = fuzz_targets; target->name; target++)
        count += check_inputs(target, FINDS, "*", expect_harmless);
    require(count > 0);
}

// Some text has no end mark, and a model goes without a damaged texture.
static bool may_be_cut(const char *name, size_t lost) {
    if (pc_name_ends_with(name, ".png") && lost <= sizeof(uint32_t)) return true; // The end mark's checksum.
    return pc_name_ends_with(name, ".obj") || pc_name_ends_with(name, ".mtl") || pc_name_ends_with(name, ".set")
           || strstr(name, "maps/");
}

static void expect_cuts_refused(const fuzz_target *target, const char *path, parcel *input) {
    for (pc_memory_file *file = input->files; file->path; file++) {
        // A terrain is slow to make and reads its tiles afterwards. Its own tests damage those.
        if (strstr(file->path, "tiles/height-") || strstr(file->path, "tiles/color-")) continue;
        const pc_bytes whole = file->bytes;
        for (size_t size = 0; size < whole.size; size++) {
            pc_error err;
            file->bytes = exact_copy((pc_bytes){whole.data, size});
            bool ok = run_trial(target, &(trial){.input = input}, &err);
            free((void *)file->bytes.data);
            file->bytes = whole;
            if (ok ? !may_be_cut(file->path, whole.size - size) : err.code == PC_ERROR_MEMORY)
                fail_test("%s, with %zu of %zu bytes of %s: %s", path, size, whole.size, file->path,
                          ok ? "accepted" : err.message);
        }
    }
}

TEST(any_file_may_be_cut_short) { check_seeds("small-*", expect_cuts_refused); }

static void expect_lack_of_memory_reported(const fuzz_target *target, const char *path, parcel *input) {
    for (long request = 1;; request++) {
        pc_error err;
        trial attempt = {.input = input, .depth = TRIAL_PACK, .refused_request = request};
        bool ok = run_trial(target, &attempt, &err);
        if (ok && attempt.requests < request) return;
        if (err.code != PC_ERROR_MEMORY)
            fail_test("%s, without allocation %ld: %s", path, request, ok ? "accepted" : err.message);
    }
}

TEST(any_allocation_may_fail) { check_seeds("small-*", expect_lack_of_memory_reported); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_is_accepted),
        cmocka_unit_test(earlier_finds_do_no_harm),
        cmocka_unit_test(any_file_may_be_cut_short),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
