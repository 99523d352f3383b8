// A model's pictures are decoded in parallel, a few at a time, so that only those few are ever in memory twice.
#include "frame/texture.h"
#include "scene/model.h"

enum {
    BATCH_BYTES = 48 << 20, // Of decoded pixels: two pictures of 2048 by 2048, with their smaller levels.
    BATCH_JOBS = 32,
};

typedef struct texture_use {
    bool wanted;
    bool alpha_matters;
    float cutoff; // Of the masks that show it, or 0 if anything else reads its alpha.
} texture_use;

typedef struct decode_job {
    const pc_document_image *image;
    pc_texture *texture;
    bool is_color, alpha_matters, ok;
    float cutoff;
    pc_bitmap bitmap;
    pc_error error;
} decode_job;

typedef struct decode_batch {
    const pc_allocator *allocator;
    decode_job jobs[BATCH_JOBS];
    uint32_t count;
    uint64_t bytes;
} decode_batch;

static void decode(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    decode_batch *batch = user;
    decode_job *job = &batch->jobs[index];
    if (!pc_bitmap_decode(batch->allocator, job->image->encoded, &job->bitmap, &job->error)) return;
    if (!job->is_color && job->bitmap.format == PC_PIXEL_SRGB8) job->bitmap.format = PC_PIXEL_RGBA8;
    job->bitmap.ignores_alpha = !job->alpha_matters;
    job->bitmap.cutoff = job->cutoff;
    job->ok = pc_bitmap_build_mips(batch->allocator, &job->bitmap, &job->error);
}

static bool finish_job(pc_engine *engine, const char *path, decode_job *job, pc_error *err) {
    if (job->ok) return pc_texture_from_bitmap(engine, &job->bitmap, job->texture, err);
    if (job->error.code == PC_ERROR_MEMORY) return pc_fail(err, PC_ERROR_MEMORY, "%s", job->error.message);
    pc_warn(&engine->context.warnings, "%s: %s: %s; it is left out", path, job->image->name, job->error.message);
    return true;
}

static bool flush(pc_engine *engine, const char *path, decode_batch *batch, pc_error *err) {
    pc_workers_run(engine->context.workers, batch->count, decode, batch);
    bool ok = true;
    for (decode_job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        if (ok && !finish_job(engine, path, job, err)) ok = pc_fail_within(err, "%s", job->image->name);
        pc_bitmap_release(batch->allocator, &job->bitmap);
    }
    batch->count = 0;
    batch->bytes = 0;
    return ok;
}

// A picture that cannot be measured counts as nothing; decoding it will say what is wrong.
static uint64_t decoded_bytes(const pc_document_image *image) {
    uint32_t width = 0, height = 0;
    if (!pc_bitmap_measure(image->encoded, &width, &height, NULL)) return 0;
    uint64_t top_level = (uint64_t)width * height * 4;
    return top_level + top_level / 3;
}

static void find_uses(const pc_document *document, texture_use *uses) {
    for (size_t i = 0; i < document->materials.count; i++)
        for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++) {
            const pc_document_material *material = &document->materials.items[i];
            if (material->images[slot] == PC_NO_INDEX) continue;
            texture_use *use = &uses[pc_model_texture_index(material->images[slot], slot)];
            use->wanted = true;
            const pc_material_desc *desc = &material->desc;
            if (slot != PC_MAP_BASE_COLOR || desc->alpha_mode == PC_ALPHA_OPAQUE) continue;
            bool cuts = desc->alpha_mode == PC_ALPHA_MASK && desc->alpha_cutoff < desc->alpha;
            float cutoff = cuts ? desc->alpha_cutoff / desc->alpha : 0;
            use->cutoff = !use->alpha_matters || use->cutoff == cutoff ? cutoff : 0;
            use->alpha_matters = true;
        }
}

bool pc_model_upload_textures(pc_engine *engine, const char *path, const pc_document *document, pc_texture *textures,
                              pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    size_t count = 2 * document->images.count;
    texture_use *uses = pc_allocate_zeroed(allocator, count, sizeof *uses, err);
    decode_batch *batch = pc_allocate_zeroed(allocator, 1, sizeof *batch, err);
    bool ok = uses && batch;
    if (ok) {
        batch->allocator = allocator;
        find_uses(document, uses);
    }
    for (size_t i = 0; ok && i < count; i++) {
        if (!uses[i].wanted) continue;
        const pc_document_image *image = &document->images.items[i / 2];
        uint64_t bytes = decoded_bytes(image);
        if (batch->count == BATCH_JOBS || batch->bytes + bytes > BATCH_BYTES) ok = flush(engine, path, batch, err);
        batch->jobs[batch->count++] = (decode_job){.image = image,
                                                   .texture = &textures[i],
                                                   .is_color = i % 2,
                                                   .alpha_matters = uses[i].alpha_matters,
                                                   .cutoff = uses[i].cutoff};
        batch->bytes += bytes;
    }
    ok = ok && flush(engine, path, batch, err);
    pc_release(allocator, uses);
    pc_release(allocator, batch);
    return ok;
}
