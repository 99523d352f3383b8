// Setting text: first a pen position for each glyph, then a picture of each from one page of the atlas.
#include "frame/text.h"

#include "base/scalar.h"
#include "base/utf8.h"
#include "frame/frames.h"

#include <string.h>

const char *const pc_text_align_names[] = {"left", "center", "right", NULL};

// Pixels to the em. Text whose size changes freely takes the next one up, so a bilinear tap never skips a texel.
static const float sizes[] = {6, 8, 11, 16, 23, 32, 45, 64, 91, 128};
enum { SMALLEST_SIZE = 4, LARGEST_EXACT_SIZE = 256, SPACES_IN_A_TAB = 4 };

typedef struct placed_glyph {
    uint32_t glyph;
    pc_vec2 pen;
} placed_glyph;

typedef struct set_text {
    const pc_font_record *font;
    placed_glyph *glyphs; // NULL when only measuring.
    uint32_t count;
    pc_vec2 min, max;
} set_text;

// ---- Pen positions

// Sets glyphs from x = 0 up to the end of the line, and returns its width.
static float set_line(set_text *text, const char **string, float baseline) {
    float x = 0;
    uint32_t previous = 0;
    while (**string && **string != '\n') {
        uint32_t code = pc_utf8_next(string);
        if (code == '\r') continue;
        uint32_t glyph = pc_font_glyph(text->font, code == '\t' ? ' ' : code);
        if (previous) x += pc_font_kerning(text->font, previous, glyph);
        if (text->glyphs) text->glyphs[text->count++] = (placed_glyph){glyph, {x, baseline}};
        x += pc_font_advance(text->font, glyph) * (code == '\t' ? SPACES_IN_A_TAB : 1);
        previous = glyph;
    }
    return x;
}

static void set_lines(set_text *text, const char *string, pc_text_align align) {
    float share_on_left = align == PC_ALIGN_CENTER ? 0.5f : align == PC_ALIGN_RIGHT ? 1 : 0;
    float widest = 0, baseline = 0;
    for (uint32_t line = 0;; line++) {
        uint32_t first = text->count;
        baseline = -(float)line * text->font->line_height;
        float width = set_line(text, &string, baseline);
        for (uint32_t i = first; i < text->count; i++) text->glyphs[i].pen.x -= width * share_on_left;
        widest = pc_max(widest, width);
        if (!*string++) break;
    }
    text->min = (pc_vec2){-widest * share_on_left, baseline - text->font->descent};
    text->max = (pc_vec2){text->min.x + widest, text->font->ascent};
}

bool pc_font_measure(pc_engine *engine, pc_font font, const char *text, pc_vec2 *out, pc_error *err) {
    *out = (pc_vec2){0};
    if (!text) return pc_fail(err, PC_ERROR_ARGUMENT, "there is no text to measure");
    set_text set = {.font = pc_font_find(engine, font, err)};
    if (!set.font) return false;
    set_lines(&set, text, PC_ALIGN_LEFT);
    *out = (pc_vec2){set.max.x - set.min.x, set.max.y - set.min.y};
    return true;
}

// ---- Pictures

typedef struct picture_job {
    pc_engine *engine;
    const set_text *text;
    float size;
    bool on_pixels;
    pc_glyph_quad *quads;
    pc_text_layout *layout; // Its atlas is set once every glyph has a picture.
} picture_job;

static uint32_t count_different_glyphs(const set_text *text) {
    enum { GLYPHS_IN_A_FONT = 1 << 16 };
    uint8_t seen[GLYPHS_IN_A_FONT / 8] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < text->count; i++) {
        uint32_t glyph = text->glyphs[i].glyph % GLYPHS_IN_A_FONT;
        count += !(seen[glyph / 8] >> glyph % 8 & 1);
        seen[glyph / 8] |= 1 << glyph % 8;
    }
    return count;
}

// Whether so many pictures are likely to fit in one page. Guessing spares a frame the work of finding out again.
static bool may_fit(uint32_t picture_count, float size) {
    const float margins = 6;
    float across = floorf(PC_ATLAS_SIDE / (size + margins));
    return (float)picture_count <= across * across && picture_count <= PC_ATLAS_GLYPHS;
}

static pc_glyph_quad quad_of(const pc_atlas_glyph *glyph, pc_vec2 pen_pixels, float size) {
    float left = pen_pixels.x + (float)glyph->left, top = pen_pixels.y + (float)glyph->top;
    const float texel = 1.0f / PC_ATLAS_SIDE;
    return (pc_glyph_quad){
        .min = {left / size, (top - (float)glyph->height) / size},
        .max = {(left + (float)glyph->width) / size, top / size},
        .uv_min = {(float)glyph->x * texel, (float)glyph->y * texel},
        .uv_max = {(float)(glyph->x + glyph->width) * texel, (float)(glyph->y + glyph->height) * texel},
    };
}

static bool try_page(const picture_job *job, pc_atlas_page *page, pc_error *err) {
    const set_text *text = job->text;
    uint32_t count = 0;
    for (uint32_t i = 0; i < text->count; i++) {
        pc_glyph_key key = {text->font->handle, text->glyphs[i].glyph, (uint16_t)(job->size * PC_GLYPH_SIZE_STEPS), 0};
        pc_vec2 pen = {text->glyphs[i].pen.x * job->size, text->glyphs[i].pen.y * job->size};
        if (job->on_pixels) {
            float x = roundf(pen.x * PC_GLYPH_PHASES) / PC_GLYPH_PHASES;
            pen = (pc_vec2){floorf(x), roundf(pen.y)};
            key.phase = (uint16_t)((x - pen.x) * PC_GLYPH_PHASES);
        }
        const pc_atlas_glyph *glyph = NULL;
        if (!pc_atlas_glyph_in(job->engine, page, text->font, key, &glyph, err)) return false;
        if (!glyph) return true;
        if (glyph->width) job->quads[count++] = quad_of(glyph, pen, job->size);
    }
    pc_atlas_hold(job->engine, page);
    *job->layout = (pc_text_layout){page->texture, job->quads, count, text->min, text->max};
    return true;
}

static bool is_done(const picture_job *job) { return job->layout->atlas.generation != 0; }

static bool try_pages(const picture_job *job, pc_error *err) {
    pc_atlas *atlas = &job->engine->frames->atlas;
    for (uint32_t i = 0; i < atlas->page_count && !is_done(job); i++)
        if (!try_page(job, &atlas->pages[i], err)) return false;
    if (is_done(job)) return true;
    pc_atlas_page *page = NULL;
    return pc_atlas_empty_page(job->engine, &page, err) && (!page || try_page(job, page, err));
}

// Text that is too large for its pictures to share a page is drawn from smaller ones, and so is softer.
static bool find_pictures(picture_job *job, float pixels_per_em, pc_error *err) {
    uint32_t different = count_different_glyphs(job->text);
    if (job->on_pixels && pixels_per_em >= SMALLEST_SIZE && pixels_per_em <= LARGEST_EXACT_SIZE
        && may_fit(pc_min_u32(different * PC_GLYPH_PHASES, job->text->count), pixels_per_em)) {
        job->size = pixels_per_em;
        if (!try_pages(job, err)) return false;
    }
    job->on_pixels = false;
    size_t wanted = 0;
    while (wanted + 1 < PC_COUNT_OF(sizes) && sizes[wanted] < pixels_per_em) wanted++;
    for (size_t i = wanted + 1; i-- > 0 && !is_done(job);) {
        job->size = sizes[i];
        if (may_fit(different, job->size) && !try_pages(job, err)) return false;
    }
    return is_done(job)
           || pc_fail(err, PC_ERROR_UNSUPPORTED, "there is no room for a text of %u different glyphs in this frame",
                      different);
}

static bool lay_out(picture_job job, pc_font font, const char *string, pc_text_align align, float pixels_per_em,
                    pc_arena *arena, pc_error *err) {
    *job.layout = (pc_text_layout){0};
    size_t length = strlen(string);
    if (!pc_check_range((double)length, 0, INT32_MAX, "text length", err)) return false;
    set_text text = {.font = pc_font_find(job.engine, font, err)};
    text.glyphs = text.font ? pc_arena_allocate(arena, length, sizeof *text.glyphs, err) : NULL;
    if (!text.glyphs) return false;
    set_lines(&text, string, align);
    job.text = &text;
    job.quads = pc_arena_allocate(arena, text.count, sizeof *job.quads, err);
    return job.quads && find_pictures(&job, pixels_per_em, err);
}

bool pc_text_lay_out(pc_engine *engine, pc_font font, const char *string, pc_text_align align, float pixels_per_em,
                     pc_arena *arena, pc_text_layout *out, pc_error *err) {
    return lay_out((picture_job){engine, .layout = out}, font, string, align, pixels_per_em, arena, err);
}

bool pc_text_lay_out_on_pixels(pc_engine *engine, pc_font font, const char *string, pc_text_align align,
                               float pixels_per_em, pc_arena *arena, pc_text_layout *out, pc_error *err) {
    const picture_job job = {engine, .on_pixels = true, .layout = out};
    return lay_out(job, font, string, align, pixels_per_em, arena, err);
}
