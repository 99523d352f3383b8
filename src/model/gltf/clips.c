// Animations. Their tracks move the document's nodes.
#include "model/gltf/gltf.h"

typedef struct clip_reader {
    uint8_t *driven; // A bit for each channel of each node that the clip already has a track for.
    PC_ARRAY(pc_track) tracks;
} clip_reader;

static float *read_all(pc_gltf *gltf, const pc_gltf_accessor *accessor) {
    const pc_usage size = {.decoded_bytes = (uint64_t)accessor->count * accessor->components * sizeof(float)};
    if (!pc_gltf_spend(gltf, accessor->json, accessor->count) || !pc_gltf_take(gltf, accessor->json, size)) return NULL;
    float *values =
        pc_arena_allocate(&gltf->document->arena, accessor->count, accessor->components * sizeof *values, gltf->err);
    const pc_gltf_selection all = {.count = accessor->count};
    return values && pc_gltf_read_floats(gltf, accessor, &all, accessor->components, false, values) ? values : NULL;
}

// Exporters that bake a frame before the first give it a time below 0.
static bool read_times(pc_gltf *gltf, pc_json reference, pc_track *track) {
    pc_gltf_accessor accessor;
    float *times = pc_gltf_open_accessor(gltf, reference, 1, 1, &accessor) ? read_all(gltf, &accessor) : NULL;
    if (!times) return false;
    for (uint32_t i = 0; i < accessor.count; i++) times[i] = pc_max(times[i], 0);
    track->times = times;
    track->key_count = accessor.count;
    return true;
}

static uint32_t values_in_a_key(const pc_track *track) {
    return track->interpolation == PC_INTERPOLATION_CUBIC ? 3 : 1;
}

static bool read_sampler(pc_gltf *gltf, pc_json sampler, uint32_t target_count, pc_track *track) {
    static const char *const interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    pc_json manner = pc_json_member(sampler, "interpolation"), output = pc_json_required(sampler, "output");
    int interpolation = pc_gltf_choice(pc_json_text(manner, "LINEAR"), interpolations, PC_COUNT_OF(interpolations));
    if (interpolation < 0) return pc_json_fail(manner, "it must be STEP, LINEAR or CUBICSPLINE");
    track->interpolation = (pc_interpolation)interpolation;

    bool morphs = track->channel == PC_CHANNEL_WEIGHTS;
    uint32_t width = morphs ? 1 : track->channel == PC_CHANNEL_ROTATION ? 4 : 3;
    pc_gltf_accessor values;
    if (!read_times(gltf, pc_json_required(sampler, "input"), track)
        || !pc_gltf_open_accessor(gltf, output, width, width, &values))
        return false;
    uint64_t expected = (uint64_t)track->key_count * values_in_a_key(track) * (morphs ? target_count : 1);
    if (values.count != expected)
        return pc_json_fail(output, "it has %u elements, and %u keys need %.0f", values.count, track->key_count,
                            (double)expected);
    track->values = read_all(gltf, &values);
    return track->values;
}

// Why a track that was read cannot be played, or NULL.
static const char *flaw_of(const pc_track *track) {
    if (!track->key_count) return "it has no keys";
    for (uint32_t i = 1; i < track->key_count; i++)
        if (track->times[i] < track->times[i - 1]) return "its times fall";
    size_t stride = values_in_a_key(track);
    for (size_t i = 0; track->channel == PC_CHANNEL_ROTATION && i < track->key_count; i++) {
        const float *q = track->values + 4 * (i * stride + stride / 2);
        if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0) return "one of its rotations is all zeros";
    }
    return NULL;
}

// glTF forbids a matrix on an animated node, but files have them. Any shear is lost.
static void take_matrix_apart(pc_document_node *node) {
    const pc_mat4 *m = &node->matrix;
    pc_vec3 x = pc_mat4_column(m, 0), y = pc_mat4_column(m, 1), z = pc_mat4_column(m, 2);
    node->transform =
        (pc_transform){pc_mat4_column(m, 3),
                       pc_quat_look(pc_vec3_scale(z, -1), y),
                       {pc_vec3_length(x) * (pc_mat4_mirrors(m) ? -1.0f : 1.0f), pc_vec3_length(y), pc_vec3_length(z)}};
    node->has_matrix = false;
}

static bool omit(pc_gltf *gltf, pc_json channel, const char *why) {
    return pc_document_omit(gltf->document, gltf->err, "%s: %s", PC_JSON_PLACE(channel), why);
}

// The track goes to `count` nodes in a row. Each copy is paid for, since a rig keeps the keys of each.
static bool add_track(pc_gltf *gltf, clip_reader *self, pc_json channel, pc_track track, uint32_t count) {
    uint32_t target_count = pc_document_weight_count(gltf->document, &gltf->document->nodes.items[track.joint]);
    if (!pc_gltf_take(gltf, channel, (pc_usage){.elements = count})) return false;
    for (uint32_t i = 0; i < count; i++, track.joint++) {
        if (i > 0 && !pc_gltf_spend(gltf, channel, (uint64_t)track.key_count * target_count)) return false;
        if (!pc_array_push(gltf->allocator, &self->tracks, track, gltf->err)) return false;
        self->driven[track.joint] |= 1 << track.channel;
    }
    return true;
}

static bool read_channel(pc_gltf *gltf, clip_reader *self, pc_json channel, pc_json samplers) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    pc_json target = pc_json_required(channel, "target"), reference = pc_json_member(target, "node");
    int path = pc_gltf_choice(pc_json_text(pc_json_required(target, "path"), ""), paths, PC_COUNT_OF(paths));
    if (!pc_json_ok(channel)) return false;
    if (path < 0 || !reference.value)
        return omit(gltf, channel, "it animates something other than a node's place or weights");
    pc_track track = {.joint = pc_gltf_node_copy(gltf, reference), .channel = (pc_channel)path};
    if (track.joint == PC_NO_INDEX) return pc_json_ok(channel); // It is in another scene.
    // An instanced node has passed its mesh, and so its weights, to the children that follow it.
    uint32_t instances = gltf->instance_counts[pc_json_index(reference, pc_gltf_list(gltf, "nodes"))];
    bool moves_instances = instances && track.channel == PC_CHANNEL_WEIGHTS;
    track.joint += moves_instances;
    pc_document_node *node = &gltf->document->nodes.items[track.joint];
    uint32_t target_count = pc_document_weight_count(gltf->document, node);
    if (track.channel == PC_CHANNEL_WEIGHTS && !target_count)
        return omit(gltf, channel, "its node has no morph targets");
    if (self->driven[track.joint] >> path & 1) return omit(gltf, channel, "an earlier channel has the same target");
    if (!read_sampler(gltf, pc_json_follow(pc_json_required(channel, "sampler"), samplers), target_count, &track))
        return false;
    if (flaw_of(&track)) return omit(gltf, channel, flaw_of(&track));
    if (node->has_matrix && track.channel != PC_CHANNEL_WEIGHTS) take_matrix_apart(node);
    return add_track(gltf, self, channel, track, moves_instances ? instances : 1);
}

static bool read_clip(pc_gltf *gltf, clip_reader *self, pc_json json) {
    pc_json channels = pc_json_member(json, "channels"), samplers = pc_json_member(json, "samplers");
    self->tracks.count = 0;
    for (uint32_t i = 0; i < pc_json_count(channels); i++)
        if (!read_channel(gltf, self, pc_json_item(channels, i), samplers)) return false;
    pc_track *tracks = pc_arena_allocate(&gltf->document->arena, self->tracks.count, sizeof *tracks, gltf->err);
    pc_clip clip = {pc_gltf_name(gltf, json), tracks, (uint32_t)self->tracks.count};
    if (!tracks || !clip.name) return false;
    for (uint32_t i = 0; i < clip.track_count; i++) {
        tracks[i] = self->tracks.items[i];
        self->driven[tracks[i].joint] = 0;
    }
    return pc_array_push(gltf->allocator, &gltf->document->clips, clip, gltf->err);
}

bool pc_gltf_read_clips(pc_gltf *gltf) {
    pc_json clips = pc_gltf_list(gltf, "animations");
    clip_reader self = {.driven = pc_arena_allocate_zeroed(&gltf->scratch, gltf->document->nodes.count, 1, gltf->err)};
    bool ok = self.driven;
    for (uint32_t i = 0; ok && i < pc_json_count(clips); i++) ok = read_clip(gltf, &self, pc_json_item(clips, i));
    pc_release(gltf->allocator, self.tracks.items);
    return ok;
}
