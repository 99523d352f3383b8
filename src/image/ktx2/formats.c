// KTX2 names a format by its number in Vulkan's VkFormat.
#include "image/ktx2/container.h"

enum { MODEL_ETC1S = 163, MODEL_UASTC = 166, MODEL_UASTC_HDR = 167, MODEL_UASTC_HDR_6X6 = 168 };
enum { VK_FIRST_ASTC = 157, VK_LAST_ASTC = 184 }; // Each size as data and then as sRGB.

typedef struct row {
    uint32_t number, srgb_number; // The second is 0 if there is none.
    pc_ktx2_format format;
} row;

#define BYTES(coding, channels) \
    { coding, PC_PIXEL_RGBA8, channels, channels, PC_BLOCKS_NONE }
#define WIDE(coding, channels, size) \
    { coding, PC_PIXEL_FLOAT, channels, size, PC_BLOCKS_NONE }
#define BLOCKS(name) \
    { PC_KTX2_BLOCKS, PC_PIXEL_RGBA8, 0, 0, PC_BLOCKS_##name }
#define SIGNED_BLOCKS(name) \
    { PC_KTX2_SIGNED_BLOCKS, PC_PIXEL_RGBA8, 0, 0, PC_BLOCKS_##name }
#define FLOAT_BLOCKS(name) \
    { PC_KTX2_BLOCKS, PC_PIXEL_FLOAT, 0, 0, PC_BLOCKS_##name }

// clang-format off
static const row rows[] = {
    {  9,  15, BYTES(PC_KTX2_BYTES, 1)},       { 16,  22, BYTES(PC_KTX2_BYTES, 2)},
    { 23,  29, BYTES(PC_KTX2_BYTES, 3)},       { 30,  36, BYTES(PC_KTX2_BYTES_BGR, 3)},
    { 37,  43, BYTES(PC_KTX2_BYTES, 4)},       { 44,  50, BYTES(PC_KTX2_BYTES_BGR, 4)},
    { 51,  57, BYTES(PC_KTX2_BYTES, 4)},       // ABGR in a 32-bit word is the same bytes.
    { 70,   0, WIDE(PC_KTX2_SHORTS, 1, 2)},    { 77,   0, WIDE(PC_KTX2_SHORTS, 2, 4)},
    { 84,   0, WIDE(PC_KTX2_SHORTS, 3, 6)},    { 91,   0, WIDE(PC_KTX2_SHORTS, 4, 8)},
    { 76,   0, WIDE(PC_KTX2_HALVES, 1, 2)},    { 83,   0, WIDE(PC_KTX2_HALVES, 2, 4)},
    { 90,   0, WIDE(PC_KTX2_HALVES, 3, 6)},    { 97,   0, WIDE(PC_KTX2_HALVES, 4, 8)},
    {100,   0, WIDE(PC_KTX2_FLOATS, 1, 4)},    {103,   0, WIDE(PC_KTX2_FLOATS, 2, 8)},
    {106,   0, WIDE(PC_KTX2_FLOATS, 3, 12)},   {109,   0, WIDE(PC_KTX2_FLOATS, 4, 16)},
    {122,   0, WIDE(PC_KTX2_RG11B10, 3, 4)},   {123,   0, WIDE(PC_KTX2_RGB9E5, 3, 4)},
    {131, 132, BLOCKS(BC1)},                   {133, 134, BLOCKS(BC1_ALPHA)},
    {135, 136, BLOCKS(BC2)},                   {137, 138, BLOCKS(BC3)},
    {139,   0, BLOCKS(BC4)},                   {140,   0, SIGNED_BLOCKS(BC4)},
    {141,   0, BLOCKS(BC5)},                   {142,   0, SIGNED_BLOCKS(BC5)},
    {143,   0, FLOAT_BLOCKS(BC6H)},            {144,   0, FLOAT_BLOCKS(BC6H_SIGNED)},
    {145, 146, BLOCKS(BC7)},                   {147, 148, BLOCKS(ETC2)},
    {149, 150, BLOCKS(ETC2_CUT_OUT)},          {151, 152, BLOCKS(ETC2_ALPHA)},
    {153,   0, BLOCKS(EAC_R)},                 {154,   0, SIGNED_BLOCKS(EAC_R)},
    {155,   0, BLOCKS(EAC_RG)},                {156,   0, SIGNED_BLOCKS(EAC_RG)},
};
// clang-format on

static bool refuse(uint32_t vk_format, pc_error *err) {
    static const struct {
        uint32_t first, last;
        const char *name, *reason;
    } kinds[] = {
        {1, 8, "channels packed into 8 or 16 bits", "save it with 8 bits a channel"},
        {58, 69, "10 bits a channel", "save it with 8 or 16 bits a channel"},
        {9, 121, "integers, signed fractions or doubles", "a picture must be UNORM, SRGB, or floats of 16 or 32 bits"},
        {124, 130, "depth or stencil", "that is not a picture"},
        {1000054000, 1000054007, "PVRTC", "no device here samples it, and there is no decoder for it"},
        {1000066000, 1000066013, "ASTC HDR", "only low-range ASTC is read; BC6H and RGB9E5 also hold light"},
        {1000156000, 1000156033, "YCbCr video", "a picture must be RGB"},
        {1000288000, 1000288029, "3D ASTC", "nothing here samples a 3D texture"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(kinds); i++)
        if (vk_format >= kinds[i].first && vk_format <= kinds[i].last)
            return pc_fail(err, PC_ERROR_UNSUPPORTED, "its KTX2 format is %s (VkFormat %u): %s", kinds[i].name,
                           vk_format, kinds[i].reason);
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "its KTX2 format is VkFormat %u, which is not one that we know",
                   vk_format);
}

static bool find_basis(uint32_t model, pc_ktx2_format *out, pc_error *err) {
    if (model == MODEL_UASTC_HDR || model == MODEL_UASTC_HDR_6X6)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "its KTX2 format is UASTC HDR: only low-range UASTC is read");
    if (model != MODEL_ETC1S && model != MODEL_UASTC)
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "it has no VkFormat, and its colour model (%u) is neither ETC1S nor UASTC", model);
    *out = (pc_ktx2_format){.coding = model == MODEL_ETC1S ? PC_KTX2_ETC1S : PC_KTX2_UASTC, .pixels = PC_PIXEL_RGBA8};
    return true;
}

bool pc_ktx2_find_format(uint32_t vk_format, uint32_t model, bool is_srgb, pc_ktx2_format *out, pc_error *err) {
    if (vk_format == 0) {
        if (!find_basis(model, out, err)) return false;
    } else if (vk_format >= VK_FIRST_ASTC && vk_format <= VK_LAST_ASTC) {
        *out = (pc_ktx2_format)BLOCKS(ASTC_4X4);
        out->blocks += (vk_format - VK_FIRST_ASTC) / 2;
        is_srgb |= (vk_format - VK_FIRST_ASTC) % 2;
    } else {
        const row *found = rows, *end = rows + PC_COUNT_OF(rows);
        while (found < end && found->number != vk_format && found->srgb_number != vk_format) found++;
        if (found == end) return refuse(vk_format, err);
        *out = found->format;
        is_srgb = found->srgb_number && (is_srgb || vk_format == found->srgb_number);
    }
    if (is_srgb) out->pixels = PC_PIXEL_SRGB8;
    return true;
}
