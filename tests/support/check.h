// cmocka, and the assertions and fixtures that all tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/context.h"

#include <stdatomic.h>

// Starts a test function, whose state parameter is there for cmocka.
#define TEST(name) static void name(void **state __attribute__((unused)))

// Ends the test. Unlike cmocka's fail_msg(), it is known not to return, so analysers do not follow failed checks.
#define fail_test(...) fail_test_at(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void fail_test_at(const char *file, int line, const char *format, ...) PC_PRINTF(3);

#define require(condition) ((condition) ? (void)0 : fail_test("%s is false", #condition))

// For a call that is given `&err`: it must succeed, or must fail with this code and these words in its message.
#define assert_ok(call)                                       \
    do {                                                      \
        pc_error err = {0};                                   \
        if (!(call)) fail_test("%s: %s", #call, err.message); \
    } while (0)
#define assert_fails(call, error_code, words)                     \
    do {                                                          \
        pc_error err = {0};                                       \
        if (call) fail_test("%s should have failed", #call);      \
        check_error(&err, error_code, words, __FILE__, __LINE__); \
    } while (0)
void check_error(const pc_error *err, pc_error_code code, const char *words, const char *file, int line);

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);

// An allocator that counts, and that can refuse one request.
typedef struct test_heap {
    atomic_long requests, live_blocks;
    long refused_request; // Counted from 1; 0 refuses none.
} test_heap;
pc_allocator test_allocator(test_heap *heap);

// The path of `name` in a folder that is removed when the test program ends. Folders on the way are not made.
typedef struct test_path {
    char text[512];
} test_path;
test_path scratch_path(const char *name);
test_path write_scratch_file(const char *name, const void *data, size_t size);
test_path write_text(const char *name, const char *text);
