// JPEG, through libjpeg-turbo. Left to itself it prints warnings, fills damage with grey and exits on errors.
#include "image/codecs.h"
#include "image/pixel.h"

#include "base/file.h"

#include <setjmp.h>
#include <stdio.h> // jpeglib.h needs FILE.
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

// Encoders write about ten. Each costs a pass over the picture, so thousands of empty ones would stall the reader.
enum { MAX_SCANS = 500 };

// All of one component's coefficients, which a progressive file refines scan after scan.
typedef struct coefficients {
    JBLOCKROW blocks;
    JBLOCKARRAY rows;
    JDIMENSION width, height, cleared_rows;
} coefficients;

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const pc_allocator *allocator;
    coefficients planes[MAX_COMPONENTS];
    size_t plane_count;
    pc_error *err;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *self = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF: pc_error_set(self->err, PC_ERROR_FORMAT, "the JPEG is truncated"); break;
    case JERR_OUT_OF_MEMORY: pc_error_set(self->err, PC_ERROR_MEMORY, "out of memory while reading a JPEG"); break;
    default: pc_error_set(self->err, PC_ERROR_FORMAT, "the JPEG cannot be read: %s", cause);
    }
    longjmp(self->escape, 1);
}

// Warnings have a level below 0. All mean lost pixels, but for a few oddities that encoders really write.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM
                    || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *self = jpeg->client_data;
    if (self->jpeg.input_scan_number <= MAX_SCANS) return;
    pc_error_set(self->err, PC_ERROR_UNSUPPORTED, "the JPEG has more than %d scans", MAX_SCANS);
    longjmp(self->escape, 1);
}

// These two replace the library's own, so that its one large need is met by our allocator, in huge pages.
static jvirt_barray_ptr request_plane(j_common_ptr jpeg, int pool, boolean is_cleared, JDIMENSION width,
                                      JDIMENSION height, JDIMENSION rows_at_once) {
    (void)is_cleared, (void)rows_at_once;
    decoder *self = jpeg->client_data;
    if (self->plane_count == MAX_COMPONENTS) ERREXIT(jpeg, JERR_VIRTUAL_BUG);
    JBLOCKARRAY rows = jpeg->mem->alloc_large(jpeg, pool, height * sizeof(JBLOCKROW));
    coefficients *plane = &self->planes[self->plane_count++];
    *plane = (coefficients){pc_allocate(self->allocator, height, width * sizeof(JBLOCK), NULL), rows, width, height, 0};
    if (!plane->blocks) ERREXIT1(jpeg, JERR_OUT_OF_MEMORY, 0);
    for (size_t y = 0; y < height; y++) rows[y] = plane->blocks + y * width;
    return (jvirt_barray_ptr)plane;
}

// Rows are cleared as they are reached, so a file that ends early costs little.
static JBLOCKARRAY access_plane(j_common_ptr jpeg, jvirt_barray_ptr handle, JDIMENSION first, JDIMENSION count,
                                boolean is_written) {
    (void)is_written;
    coefficients *plane = (coefficients *)handle;
    if (first + count > plane->height) ERREXIT(jpeg, JERR_BAD_VIRTUAL_ACCESS);
    while (plane->cleared_rows < first + count)
        memset(plane->rows[plane->cleared_rows++], 0, plane->width * sizeof(JBLOCK));
    return plane->rows + first;
}

// Without a profile, each ink is taken to absorb its own primary. Adobe's files store the inks inverted.
static void convert_inks(pc_rgba8 *pixels, size_t count, bool inverted) {
    unsigned flip = inverted ? 0 : 255;
    for (pc_rgba8 *p = pixels; p < pixels + count; p++) {
        unsigned white = p->a ^ flip;
        *p = (pc_rgba8){((p->r ^ flip) * white + 127) / 255, ((p->g ^ flip) * white + 127) / 255,
                        ((p->b ^ flip) * white + 127) / 255, 255};
    }
}

static void decode_pixels(struct jpeg_decompress_struct *jpeg, pc_rgba8 *pixels) {
    bool inks = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (JSAMPROW)(pixels + (size_t)jpeg->output_scanline * jpeg->output_width);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (inks) convert_inks(pixels, (size_t)jpeg->output_width * jpeg->output_height, jpeg->saw_Adobe_marker);
    jpeg_finish_decompress(jpeg);
}

// The decoder lives in the caller's frame, because a longjmp() leaves this function's own variables undefined.
static bool read_with(decoder *self, pc_bytes encoded, pc_bitmap *out) {
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    if (setjmp(self->escape)) return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg->mem->request_virt_barray = request_plane;
    jpeg->mem->access_virt_barray = access_plane;
    jpeg_mem_src(jpeg, encoded.data, encoded.size);
    jpeg_read_header(jpeg, TRUE);
    if (!pc_bitmap_begin(self->allocator, jpeg->image_width, jpeg->image_height, PC_PIXEL_SRGB8, out, self->err))
        return false;
    if (self->allocator) decode_pixels(jpeg, out->levels[0]);
    return true;
}

bool pc_jpeg_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    decoder self = {.progress.progress_monitor = on_progress, .allocator = allocator, .err = err};
    self.jpeg.client_data = &self;
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    bool ok = read_with(&self, encoded, out);
    jpeg_destroy_decompress(&self.jpeg);
    for (size_t i = 0; i < self.plane_count; i++) pc_release(allocator, self.planes[i].blocks);
    return ok;
}

// ---- Writing

enum { CHANNELS = 3, FIRST_ROOM = 1 << 16 };

typedef struct encoder {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    const pc_allocator *allocator;
    uint8_t *row, *bytes;
    size_t room;
} encoder;

// The picture and the settings are known to be good, so all that can fail is memory.
static void give_up(j_common_ptr jpeg) { longjmp(((encoder *)jpeg->client_data)->escape, 1); }
static void do_nothing(j_compress_ptr jpeg) { (void)jpeg; }

static boolean grow(j_compress_ptr jpeg) {
    encoder *self = jpeg->client_data;
    const size_t added = self->room ? self->room : FIRST_ROOM;
    uint8_t *larger = pc_allocate(self->allocator, self->room + added, 1, NULL);
    if (!larger) longjmp(self->escape, 1);
    if (self->room) memcpy(larger, self->bytes, self->room);
    pc_release(self->allocator, self->bytes);
    self->destination.next_output_byte = (self->bytes = larger) + self->room;
    self->destination.free_in_buffer = added;
    self->room += added;
    return TRUE;
}

static void put_over_white(const pc_pixels *pixels, size_t y, uint8_t *row) {
    for (size_t x = 0; x < pixels->width; x++) {
        const pc_rgba8 p = pc_pixel_as_saved(pixels, y * pixels->width + x);
        const uint8_t channels[CHANNELS] = {p.r, p.g, p.b};
        for (size_t i = 0; i < CHANNELS; i++) *row++ = (uint8_t)(255 - ((255 - channels[i]) * p.a + 127) / 255);
    }
}

static bool encode(encoder *self, const pc_pixels *pixels, uint32_t quality) {
    const uint32_t least_with_whole_color = 90; // Below it, colour is kept at half size, as is usual.
    struct jpeg_compress_struct *jpeg = &self->jpeg;
    if (setjmp(self->escape)) return false;
    jpeg_create_compress(jpeg);
    jpeg->dest = &self->destination;
    jpeg->image_width = pixels->width, jpeg->image_height = pixels->height;
    jpeg->input_components = CHANNELS, jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, (int)quality, TRUE);
    jpeg->optimize_coding = TRUE;
    if (quality >= least_with_whole_color) jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    grow(jpeg);
    jpeg_start_compress(jpeg, TRUE);
    for (size_t y = 0; y < pixels->height; y++) {
        put_over_white(pixels, y, self->row);
        jpeg_write_scanlines(jpeg, &self->row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

bool pc_image_save_jpeg(pc_engine *engine, pc_image image, const char *path, uint32_t quality, pc_error *err) {
    pc_pixels pixels;
    if (!pc_check_range(quality, 1, 100, "JPEG quality", err) || !pc_image_pixels(engine, image, &pixels, err))
        return false;
    encoder self = {
        .destination = {.init_destination = do_nothing, .empty_output_buffer = grow, .term_destination = do_nothing},
        .allocator = &engine->context.allocator};
    self.row = pc_allocate(self.allocator, pixels.width, CHANNELS, NULL);
    self.jpeg.client_data = &self;
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = give_up;
    bool ok = self.row && encode(&self, &pixels, quality)
                  ? pc_file_write(path, &(pc_bytes){self.bytes, self.room - self.destination.free_in_buffer}, 1, err)
                  : pc_fail(err, PC_ERROR_MEMORY, "%s: out of memory while writing a JPEG", path);
    jpeg_destroy_compress(&self.jpeg);
    pc_release(self.allocator, self.row);
    pc_release(self.allocator, self.bytes);
    return ok;
}
