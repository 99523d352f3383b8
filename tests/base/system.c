#include "support/check.h"

#include "base/file.h"

#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { JOBS = 500, THREADS = 7 };

typedef struct tally {
    pc_workers *workers;
    int runs[JOBS], by_worker[THREADS], under_lock;
} tally;

// None of these counts is atomic, so a broken promise loses some, and shows under the thread sanitiser.
static void count_job(void *user, uint32_t index, uint32_t worker) {
    tally *t = user;
    t->runs[index]++;
    t->by_worker[worker]++;
    pc_workers_lock(t->workers);
    t->under_lock++;
    pc_workers_unlock(t->workers);
}

TEST(workers_run_each_job_once_in_every_run) {
    enum { RUNS = 100 };
    pc_allocator allocator = pc_system_allocator();
    tally t = {0};
    assert_fails(pc_workers_create(&allocator, 0, &t.workers, &err), PC_ERROR_ARGUMENT, "thread count is 0");
    assert_ok(pc_workers_create(&allocator, THREADS, &t.workers, &err));
    for (int run = 0; run < RUNS; run++) pc_workers_run(t.workers, JOBS, count_job, &t);
    pc_workers_destroy(t.workers);
    int total = 0;
    for (int worker = 0; worker < THREADS; worker++) total += t.by_worker[worker];
    for (int job = 0; job < JOBS; job++) assert_int_equal(t.runs[job], RUNS);
    assert_int_equal(total, RUNS * JOBS);
    assert_int_equal(t.under_lock, RUNS * JOBS);
}

TEST(a_shared_copy_moves_its_bytes_and_no_more) {
    enum { ROOM = 1 << 20 };
    static uint8_t from[ROOM + 1], to[ROOM + 1];
    const size_t sizes[] = {0, 1, ROOM / 2 + 3, ROOM};
    const pc_allocator allocator = pc_system_allocator();
    pc_workers *workers;
    assert_ok(pc_workers_create(&allocator, THREADS, &workers, &err));
    for (size_t i = 0; i < sizeof from; i++) from[i] = 1 + i % 251; // Never 0, and out of step with any piece.
    for (size_t i = 0; i < PC_COUNT_OF(sizes); i++) {
        memset(to, 0, sizeof to);
        pc_workers_copy(workers, to, from, sizes[i]);
        require(memcmp(to, from, sizes[i]) == 0 && to[sizes[i]] == 0);
    }
    pc_workers_destroy(workers);
}

static void assert_file_holds(const char *path, const char *expected) {
    pc_allocator allocator = pc_system_allocator();
    uint8_t *data = NULL;
    size_t size = 0;
    assert_ok(pc_file_read(&allocator, path, &data, &size, &err));
    assert_string_equal((const char *)data, expected);
    pc_release(&allocator, data);
}

static int count_scratch_entries(void) {
    DIR *folder = opendir(scratch_path(".").text);
    require(folder);
    int count = 0;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

TEST(a_write_that_fails_halfway_leaves_the_old_file_and_no_litter) {
    test_path path = write_scratch_file("picture", "old", 3);
    int entries = count_scratch_entries();
    struct rlimit usual;
    require(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    signal(SIGXFSZ, SIG_IGN);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}) == 0);
    pc_error error = {0};
    bool written = pc_file_write(path.text, &(pc_bytes){(const uint8_t *)"far too long", 12}, 1, &error);
    require(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    assert_false(written);
    check_error(&error, PC_ERROR_FILE, "picture: cannot write", __FILE__, __LINE__);
    assert_file_holds(path.text, "old");
    assert_int_equal(count_scratch_entries(), entries);
}

TEST(writing_through_a_link_keeps_the_link) {
    test_path real = write_scratch_file("real", "old", 3);
    require(symlink(real.text, scratch_path("link").text) == 0);
    write_scratch_file("link", "new", 3);
    assert_file_holds(real.text, "new");
}

TEST(only_regular_files_are_read) {
    pc_allocator allocator = pc_system_allocator();
    uint8_t *data = NULL;
    size_t size = 0;
    require(mkfifo(scratch_path("pipe").text, 0600) == 0);
    assert_fails(pc_file_read(&allocator, scratch_path("pipe").text, &data, &size, &err), PC_ERROR_FILE,
                 "not a regular file");
    assert_fails(pc_file_read(&allocator, scratch_path(".").text, &data, &size, &err), PC_ERROR_FILE, "a folder");
    assert_fails(pc_file_read(&allocator, scratch_path("absent").text, &data, &size, &err), PC_ERROR_FILE,
                 "absent: cannot open");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_run_each_job_once_in_every_run),
        cmocka_unit_test(a_shared_copy_moves_its_bytes_and_no_more),
        cmocka_unit_test(a_write_that_fails_halfway_leaves_the_old_file_and_no_litter),
        cmocka_unit_test(writing_through_a_link_keeps_the_link),
        cmocka_unit_test(only_regular_files_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
