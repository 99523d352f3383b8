// Packs. The two of version 1 in samples/ were made from the files beside them, and must open for ever.
#include "files.h"
#include "model/packed/records.h"
#include "scene/mesh.h"
#include "scene/model.h"

#include <pthread.h>
#include <stdio.h>

enum { SIDE = 48 };

static pc_pack *make_pack(const char *path) {
    pc_pack_desc desc = pc_pack_defaults();
    pc_pack *pack;
    desc.path = path;
    assert_ok(pc_pack_create(&desc, &pack, &err));
    return pack;
}

static const void *picture_of(const char *path, const pc_load_options *options) {
    pc_scene_file_desc desc = pc_scene_file_defaults();
    pc_scene_file file;
    pc_image image;
    pc_pixels pixels;
    desc.path = path, desc.loading = options, desc.width = desc.height = SIDE;
    desc.overrides = (const char *const[]){"view.samples=1", "view.plain=true"}, desc.override_count = 2;
    assert_ok(pc_scene_file_load(stage.engine, &desc, &file, &err)
              && pc_scene_file_run_to(stage.engine, file, 0.5, &err)
              && pc_scene_file_render(stage.engine, file, &image, &err)
              && pc_image_pixels(stage.engine, image, &pixels, &err));
    pc_scene_file_destroy(stage.engine, file);
    return pixels.data;
}

static void expect_alike(const char *source, const char *packed, const pc_load_options *options) {
    assert_memory_equal(picture_of(source, NULL), picture_of(packed, options), (size_t)SIDE * SIDE * 4);
    assert_int_equal(stage.warning_count, 0);
}

TEST(test_packs_of_version_1_open_whole) {
    expect_alike(SAMPLES "/flag.gltf", SAMPLES "/flag-1.pcpack", NULL);
    expect_alike(SAMPLES "/yard.json", SAMPLES "/yard-1.pcpack", NULL);
}

static void *pack_elsewhere(void *path) {
    pc_pack_desc desc = pc_pack_defaults();
    pc_pack *pack = NULL;
    desc.path = path;
    pc_pack_create(&desc, &pack, NULL);
    return pack;
}

TEST(test_other_threads_make_packs_while_the_engine_draws) {
    char *const sources[] = {SAMPLES "/flag.gltf", SAMPLES "/yard.json", SAMPLES "/cloth.pcmat"};
    pthread_t threads[PC_COUNT_OF(sources)];
    for (size_t i = 0; i < PC_COUNT_OF(sources); i++)
        require(pthread_create(&threads[i], NULL, pack_elsewhere, sources[i]) == 0);
    draw();
    for (size_t i = 0; i < PC_COUNT_OF(sources); i++) {
        void *pack = NULL;
        require(pthread_join(threads[i], &pack) == 0 && pack);
        const pc_memory_file files[] = {{"it.pcpack", pc_pack_bytes(pack)}, {0}};
        const pc_load_options options = in_memory(files);
        expect_alike(sources[i], "it.pcpack", &options);
        pc_pack_destroy(pack);
    }
}

TEST(test_a_terrain_brings_all_its_tiles) {
    pc_terrain_desc terrain = pc_terrain_defaults();
    terrain.noise.resolution = 65, terrain.tile_size = 16, terrain.coarse_size = 5,
    terrain.color_picture = SAMPLES "/flag.png";
    assert_ok(pc_terrain_cut(stage.engine, &terrain, scratch_path("tiles").text, &err));
    const test_path scene = write_bytes(
        "land.json", TEXT("{\"version\": 1, \"kind\": \"3d\", \"nodes\": [{\"terrain\": {\"tiles\": \"tiles\"}}]}"));
    pc_pack *pack = make_pack(scene.text);
    make_folder("elsewhere");
    assert_ok(pc_pack_save(pack, scratch_path("elsewhere/land.pcpack").text, &err));
    pc_pack_destroy(pack);
    expect_alike(scene.text, scratch_path("elsewhere/land.pcpack").text, NULL);
}

TEST(test_a_variant_is_chosen_for_each_copy) {
    pc_node root;
    show_model(SAMPLES "/flag-1.pcpack", NULL);
    assert_ok(pc_scene_root(stage.engine, stage.scene, &root, &err));
    assert_rgba(pixel_at(-0.5f, -0.5f), 1, 0, 0, 1, 0.05f);
    assert_ok(pc_model_set_variant(stage.engine, root, "green", &err));
    draw();
    assert_rgba(pixel_at(-0.5f, -0.5f), 0, 1, 0, 1, 0.05f);
    assert_fails(pc_model_set_variant(stage.engine, root, "blue", &err), PC_ERROR_ARGUMENT, "no variant \"blue\"");
    assert_ok(pc_model_set_variant(stage.engine, root, NULL, &err));
    draw();
    assert_rgba(pixel_at(-0.5f, -0.5f), 1, 0, 0, 1, 0.05f);
}

TEST(test_a_mesh_stays_in_the_mapping_until_it_is_changed) {
    pc_model model;
    assert_ok(pc_model_load(stage.engine, SAMPLES "/flag-1.pcpack", NULL, &model, &err));
    const pc_model_record *record = pc_model_find(stage.engine, model, NULL);
    const pc_mesh plate = record->parts[1].mesh;
    const pc_mesh_record *mesh = pc_mesh_find(stage.engine, plate, NULL);
    const uintptr_t start = (uintptr_t)record->pack.bytes.data;
    require(record->pack.is_mapped && (uintptr_t)mesh->positions.items - start < record->pack.bytes.size);
    const pc_mesh_desc square = square_desc();
    assert_ok(pc_mesh_update(stage.engine, plate, &square, &err));
    require((uintptr_t)mesh->positions.items - start >= record->pack.bytes.size);
}

// The first call loads pools and the like, which stay.
TEST(test_a_model_frees_what_its_copies_share_exactly_once) {
    long blocks = 0;
    for (int turn = 0; turn < 4; turn++) {
        pc_model model;
        pc_node roots[2];
        assert_ok(pc_model_load(stage.engine, turn % 2 ? SAMPLES "/flag-1.pcpack" : SAMPLES "/flag.gltf", NULL, &model,
                                &err));
        for (int i = 0; i < 2; i++) assert_ok(pc_model_place(stage.engine, model, stage.scene, &roots[i], &err));
        pc_node_destroy(stage.engine, roots[0]);
        for (int i = 0; i < 2; i++) pc_model_destroy(stage.engine, model);
        if (turn > 0) assert_int_equal(stage.heap.live_blocks, blocks);
        blocks = stage.heap.live_blocks;
    }
}

// ---- Changed copies

static _Alignas(PC_PACK_ALIGNMENT) uint8_t copy[1 << 14];

static pc_pack_reader fresh_copy(void) {
    FILE *file = fopen(SAMPLES "/flag-1.pcpack", "rb");
    require(file);
    const pc_bytes bytes = {copy, fread(copy, 1, sizeof copy, file)};
    fclose(file);
    pc_pack_reader pack;
    require(pc_pack_open(bytes, &pack, NULL));
    return pack;
}

static bool load_copy(pc_pack_reader pack, pc_error *err) {
    const pc_memory_file files[] = {{"it", pack.bytes}, {0}};
    const pc_load_options options = in_memory(files);
    return pc_model_load(stage.engine, "it", &options, &(pc_model){0}, err);
}

#define FIRST(type, tag) ((type *)pc_pack_section(&pack, tag).data)

TEST(test_sections_and_values_from_a_later_release_are_passed_over) {
    pc_pack_reader pack = fresh_copy();
    for (uint32_t i = 0; i < pack.entry_count; i++)
        if (memcmp(pack.entries[i].tag, PC_PACK_CLIPS, 4) == 0) ((pc_pack_entry *)&pack.entries[i])->tag[0] = 'X';
    assert_ok(load_copy(pack, &err));
    assert_int_equal(stage.warning_count, 0);
    const pc_packed_field *field =
        pc_pack_array(&pack, FIRST(pc_packed_list, PC_PACK_MATERIALS)->items, 1, sizeof *field);
    ((char *)pc_pack_text(&pack, field->name))[0] = 'X';
    assert_ok(load_copy(pack, &err));
    require(strstr(stage.last_warning, "it is from a later release"));
    ((pc_pack_header *)copy)->version++;
    assert_fails(load_copy(pack, &err), PC_ERROR_UNSUPPORTED, "version 2 of the pack format");
}

TEST(test_offsets_indices_and_sizes_are_checked) {
    pc_pack_reader pack = fresh_copy();
    ((uint32_t *)(pack.heap.data + FIRST(pc_packed_primitive, PC_PACK_PRIMITIVES)->indices))[5] = 4;
    assert_fails(load_copy(pack, &err), PC_ERROR_FORMAT, "mesh 0: primitive 0: an index is out of range");
    pack = fresh_copy();
    FIRST(pc_packed_primitive, PC_PACK_PRIMITIVES)->positions = UINT64_MAX - 15;
    assert_fails(load_copy(pack, &err), PC_ERROR_FORMAT, "are not within its heap");
    pack = fresh_copy();
    FIRST(pc_packed_node, PC_PACK_NODES)->parent = 0;
    assert_fails(load_copy(pack, &err), PC_ERROR_FORMAT, "node 0: there is no earlier node 0");
    pack = fresh_copy();
    FIRST(pc_packed_skin, PC_PACK_SKINS)->joint_count = 1;
    assert_fails(load_copy(pack, &err), PC_ERROR_FORMAT, "does not have the joints");
    pack = fresh_copy();
    pack.bytes.size--;
    assert_fails(load_copy(pack, &err), PC_ERROR_FORMAT, "the pack is truncated");
}

// An editor has put a byte-order mark in front. Taking that away, as for text, would leave what looks like a pack.
TEST(test_a_pack_that_was_saved_as_text_is_refused) {
    const pc_bytes whole = fresh_copy().bytes;
    uint8_t *marked = memcpy(test_malloc(3 + whole.size), (uint8_t[]){0xef, 0xbb, 0xbf}, 3);
    memcpy(marked + 3, whole.data, whole.size);
    const test_path path = write_scratch_file("marked.pcpack", marked, 3 + whole.size);
    test_free(marked);
    pc_scene_file_desc scene = pc_scene_file_defaults();
    pc_pack_desc packing = pc_pack_defaults();
    scene.path = packing.path = path.text;
    assert_fails(pc_model_load(stage.engine, path.text, NULL, &(pc_model){0}, &err), PC_ERROR_FORMAT, "as text");
    assert_fails(pc_scene_file_load(stage.engine, &scene, &(pc_scene_file){0}, &err), PC_ERROR_FORMAT, "as text");
    assert_fails(pc_pack_create(&packing, &(pc_pack *){0}, &err), PC_ERROR_FORMAT, "as text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_packs_of_version_1_open_whole),
        STAGE_TEST(test_other_threads_make_packs_while_the_engine_draws),
        STAGE_TEST(test_a_terrain_brings_all_its_tiles),
        STAGE_TEST(test_a_variant_is_chosen_for_each_copy),
        STAGE_TEST(test_a_mesh_stays_in_the_mapping_until_it_is_changed),
        STAGE_TEST(test_a_model_frees_what_its_copies_share_exactly_once),
        STAGE_TEST(test_sections_and_values_from_a_later_release_are_passed_over),
        STAGE_TEST(test_offsets_indices_and_sizes_are_checked),
        STAGE_TEST(test_a_pack_that_was_saved_as_text_is_refused),
    };
    return run_on_stage(tests);
}
