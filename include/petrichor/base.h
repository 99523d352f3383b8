/// What every other header needs: the version, errors, memory and warnings.
#ifndef PETRICHOR_BASE_H
#define PETRICHOR_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PC_API extern "C"
#elif defined(PC_BUILDING_LIBRARY)
#define PC_API __attribute__((visibility("default")))
#else
#define PC_API
#endif

#define PC_VERSION "0.1.0"

/// Marks a descriptor as coming from its defaults function.
#define PC_STAMP 0x72746570u

/// For the few values that the engine can work out by itself.
#define PC_AUTO (-1e30f)

/// Owns every object and all memory. One thread at a time may use an engine; separate engines share nothing.
typedef struct pc_engine pc_engine;

typedef enum pc_error_code {
    PC_OK,
    PC_ERROR_ARGUMENT,    ///< A value is out of range, or calls came in the wrong order.
    PC_ERROR_HANDLE,      ///< A handle was never created, or was destroyed.
    PC_ERROR_MEMORY,      ///< The allocator refused.
    PC_ERROR_FILE,        ///< A file could not be opened, read or written.
    PC_ERROR_FORMAT,      ///< A file is truncated or inconsistent.
    PC_ERROR_UNSUPPORTED, ///< Valid, but beyond this version or this device.
    PC_ERROR_DEVICE,      ///< The back end is missing or has failed.
    PC_ERROR_LIMIT,       ///< A file asks for more than its load's pc_limits allow.
} pc_error_code;

/// Why a call returned false. Every `pc_error *` parameter may be NULL, and is left alone on success.
typedef struct pc_error {
    pc_error_code code; ///< For programs.
    char message[1024]; ///< For people: one line that names the thing, the place in it and the cause.
} pc_error;

/// Where an engine's memory comes from. Both functions may be called from several threads at once.
typedef struct pc_allocator {
    /// Returns `size` bytes (never 0) at a multiple of `alignment` (a power of two, at most 64), or NULL.
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *block); ///< `block` is never NULL.
    void *user;
} pc_allocator;

/// Hears of trouble that did not stop the call, such as a missing texture. It runs on the thread that made the call.
typedef struct pc_warning_sink {
    void (*warn)(void *user, const char *message); ///< NULL drops warnings.
    void *user;
} pc_warning_sink;

/// The version of the library that is linked, in the form of PC_VERSION.
PC_API const char *pc_version(void);

#endif
