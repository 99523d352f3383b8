// A model's pictures are decoded in parallel, a few at a time, so that only those few are ever in memory twice.
#include "model/textures.h"

#include "image/normals.h"
#include "model/occlusion.h"
#include "model/reader.h"

enum {
    BATCH_BYTES = 112 << 20, // Of decoded pixels: five pictures of 2048 by 2048, with their smaller levels.
    BATCH_JOBS = 32,
};

typedef struct texture_use {
    bool wanted;
    bool holds_normals;
    bool alpha_matters;
    float cutoff; // Of the masks that show it, or 0 if anything else reads its alpha.
    bool waits;   // It is an occlusion map that another picture may take in.
    bool is_done;
} texture_use;

typedef struct decode_job {
    const pc_document_image *image;
    size_t place;
    texture_use use;
    uint32_t occlusion; // The image that is to go into its red, or PC_NO_INDEX.
    bool ok;
    pc_bitmap bitmap, occlusion_bitmap;
    pc_error error;
} decode_job;

typedef struct decode_batch {
    pc_document *document;
    pc_workers *workers;
    uint32_t families;
    pc_texture_taker *take;
    void *user;
    decode_job jobs[BATCH_JOBS];
    decode_job *by_size[BATCH_JOBS]; // The longest start first, so that no thread is left with one at the end.
    uint32_t count;
    uint64_t bytes;
} decode_batch;

static void prepare(const decode_batch *batch, decode_job *job) {
    const pc_allocator *allocator = pc_document_allocator(batch->document);
    pc_bitmap *bitmap = &job->bitmap;
    bool is_color = job->place % 2;
    if (bitmap->format != PC_PIXEL_FLOAT) bitmap->format = is_color ? PC_PIXEL_SRGB8 : PC_PIXEL_RGBA8;
    bitmap->ignores_alpha = !job->use.alpha_matters;
    bitmap->cutoff = job->use.cutoff;
    job->ok = (!job->use.holds_normals || pc_bitmap_complete_normals(allocator, bitmap, &job->error))
              && pc_bitmap_prepare(allocator, bitmap, batch->families, &job->error);
}

// Each job has two parts, which may run at once: its own picture, and any occlusion.
static void decode(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    decode_batch *batch = user;
    decode_job *job = batch->by_size[index / 2];
    const pc_allocator *allocator = pc_document_allocator(batch->document);
    if (index % 2 == 0) {
        job->ok = pc_bitmap_decode(allocator, job->image->encoded, &job->bitmap, &job->error);
        if (job->ok && job->occlusion == PC_NO_INDEX) prepare(batch, job);
    } else if (job->occlusion != PC_NO_INDEX) {
        pc_decode_occlusion(allocator, batch->document, job->image, job->occlusion, &job->occlusion_bitmap);
    }
}

static void join_parts(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    decode_batch *batch = user;
    decode_job *job = &batch->jobs[index];
    if (job->occlusion == PC_NO_INDEX) return;
    if (!job->ok || !pc_take_in_occlusion(&job->occlusion_bitmap, &job->bitmap)) job->occlusion = PC_NO_INDEX;
    pc_bitmap_release(pc_document_allocator(batch->document), &job->occlusion_bitmap);
    if (job->ok) prepare(batch, job);
}

static bool finish_job(decode_batch *batch, decode_job *job, pc_error *err) {
    if (job->ok && job->occlusion != PC_NO_INDEX) pc_share_occlusion(batch->document, (uint32_t)(job->place / 2));
    if (job->ok) return batch->take(batch->user, job->place, job->image->name, &job->bitmap, err);
    if (job->error.code == PC_ERROR_MEMORY) return pc_fail(err, PC_ERROR_MEMORY, "%s", job->error.message);
    return pc_document_omit(batch->document, err, "%s: %s; it is left out", job->image->name, job->error.message);
}

static void add_job(decode_batch *batch, decode_job added) {
    uint32_t at = batch->count;
    for (; at > 0 && batch->by_size[at - 1]->image->encoded.size < added.image->encoded.size; at--)
        batch->by_size[at] = batch->by_size[at - 1];
    batch->by_size[at] = &batch->jobs[batch->count++];
    *batch->by_size[at] = added;
}

static bool flush(decode_batch *batch, pc_error *err) {
    pc_workers_run(batch->workers, 2 * batch->count, decode, batch);
    pc_workers_run(batch->workers, batch->count, join_parts, batch);
    bool ok = true;
    for (decode_job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        if (ok && !finish_job(batch, job, err)) ok = pc_fail_within(err, "%s", job->image->name);
        pc_bitmap_release(pc_document_allocator(batch->document), &job->bitmap);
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
    for (size_t i = 0; i < pc_texture_place_count(document); i++) uses[i] = (texture_use){.is_done = uses[i].is_done};
    for (size_t i = 0; i < document->materials.count; i++)
        for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++) {
            const pc_document_material *material = &document->materials.items[i];
            if (material->images[slot] == PC_NO_INDEX) continue;
            texture_use *use = &uses[pc_texture_place(material->images[slot], slot)];
            use->wanted = true;
            use->holds_normals |= slot == PC_MAP_NORMAL || slot == PC_MAP_CLEARCOAT_NORMAL;
            const pc_material_desc *desc = &material->desc;
            if (slot != PC_MAP_BASE_COLOR || desc->alpha_mode == PC_ALPHA_OPAQUE) continue;
            bool cuts = desc->alpha_mode == PC_ALPHA_MASK && desc->alpha_cutoff < desc->alpha;
            float cutoff = cuts ? desc->alpha_cutoff / desc->alpha : 0;
            use->cutoff = !use->alpha_matters || use->cutoff == cutoff ? cutoff : 0;
            use->alpha_matters = true;
        }
}

// `partners` is as pc_find_occlusion_partners() gives it.
static bool make_wanted(decode_batch *batch, texture_use *uses, const uint32_t *partners, pc_error *err) {
    const pc_document *document = batch->document;
    for (size_t i = 0; i < pc_texture_place_count(document); i++) {
        if (!uses[i].wanted || uses[i].waits || uses[i].is_done) continue;
        const pc_document_image *image = &document->images.items[i / 2];
        const uint32_t occlusion = i % 2 ? PC_NO_INDEX : partners[i / 2];
        uint64_t bytes = decoded_bytes(image) * (occlusion == PC_NO_INDEX ? 1 : 2);
        if ((batch->count == BATCH_JOBS || batch->bytes + bytes > BATCH_BYTES) && !flush(batch, err)) return false;
        add_job(batch, (decode_job){image, i, uses[i], .occlusion = occlusion});
        batch->bytes += bytes;
        uses[i].is_done = true;
    }
    return flush(batch, err);
}

// The second round makes the occlusion maps that some material still reads by themselves.
static bool make_in_two_rounds(decode_batch *batch, texture_use *uses, uint32_t *partners, pc_error *err) {
    const pc_document *document = batch->document;
    find_uses(document, uses);
    pc_find_occlusion_partners(document, partners);
    for (size_t i = 0; i < document->images.count; i++)
        if (partners[i] != PC_NO_INDEX) uses[pc_texture_place(partners[i], PC_MAP_OCCLUSION)].waits = true;
    if (!make_wanted(batch, uses, partners, err)) return false;
    find_uses(document, uses);
    return make_wanted(batch, uses, partners, err);
}

bool pc_document_make_textures(pc_document *document, pc_workers *workers, uint32_t families, pc_texture_taker *take,
                               void *user, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    texture_use *uses = pc_allocate_zeroed(allocator, pc_texture_place_count(document), sizeof *uses, err);
    uint32_t *partners = uses ? pc_allocate(allocator, document->images.count, sizeof *partners, err) : NULL;
    decode_batch *batch = partners ? pc_allocate(allocator, 1, sizeof *batch, err) : NULL;
    if (batch) *batch = (decode_batch){document, workers, families, take, .user = user};
    bool ok = batch && make_in_two_rounds(batch, uses, partners, err);
    pc_release(allocator, uses);
    pc_release(allocator, partners);
    pc_release(allocator, batch);
    return ok;
}

pc_material_desc pc_material_with_textures(const pc_document_material *material,
                                           pc_texture (*texture_at)(const void *user, size_t place), const void *user) {
    pc_material_desc desc = material->desc;
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++)
        if (material->images[slot] != PC_NO_INDEX)
            pc_material_map(&desc, slot)->texture = texture_at(user, pc_texture_place(material->images[slot], slot));
    // glTF pairs an emissive map with a factor of 1, which without the map would turn the whole surface white.
    if (material->images[PC_MAP_EMISSIVE] != PC_NO_INDEX && !desc.emissive_map.texture.generation)
        desc.emissive = (pc_rgb){0, 0, 0};
    return desc;
}
