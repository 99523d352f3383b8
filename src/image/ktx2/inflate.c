#include "image/ktx2/inflate.h"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool inflate_zstandard(pc_bytes packed, void *out, size_t size, pc_error *err) {
    size_t result = ZSTD_decompress(out, size, packed.data, packed.size);
    if (result == size) return true;
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        return pc_fail(err, PC_ERROR_MEMORY, "out of memory while reading Zstandard data");
    return pc_fail(err, PC_ERROR_FORMAT, "its Zstandard data is damaged: %s",
                   ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it gives too few bytes");
}

static bool inflate_zlib(pc_bytes packed, void *out, size_t size, pc_error *err) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return pc_fail(err, PC_ERROR_MEMORY, "out of memory while reading zlib data");
    enum libdeflate_result result = libdeflate_zlib_decompress(inflater, packed.data, packed.size, out, size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS) return true;
    if (result == LIBDEFLATE_BAD_DATA) return pc_fail(err, PC_ERROR_FORMAT, "its zlib data is damaged");
    return pc_fail(err, PC_ERROR_FORMAT, "its zlib data does not give the %zu bytes that it needs", size);
}

bool pc_ktx2_inflate(pc_ktx2_scheme scheme, pc_bytes packed, void *out, size_t size, pc_error *err) {
    return (scheme == PC_KTX2_ZSTANDARD ? inflate_zstandard : inflate_zlib)(packed, out, size, err);
}
