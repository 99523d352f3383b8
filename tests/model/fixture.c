#include "fixture.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

test_heap model_heap;
static pc_context context;
static pc_document loaded;

void swap_quotes(char *text) {
    while ((text = strchr(text, '\''))) *text = '"';
}

test_path write_picture(const char *name, pc_rgba8 color) {
    const uint8_t file[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, 8, color.b, color.g, color.r, color.a};
    return write_scratch_file(name, file, sizeof file);
}

static void check_primitive(const pc_document *document, const pc_document_primitive *primitive) {
    const pc_geometry *geometry = &primitive->geometry;
    require(primitive->material < document->materials.count && geometry->index_count > 0);
    require(geometry->index_count % (3 - geometry->topology) == 0);
    require(geometry->normals || geometry->topology != PC_TOPOLOGY_TRIANGLES || geometry->influence_sets
            || geometry->target_count);
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        uint32_t index = geometry->indices[i];
        require(index < geometry->vertex_count && pc_vec3_is_finite(geometry->positions[index]));
        if (geometry->normals) assert_near(pc_vec3_length(geometry->normals[index]), 1, 1e-5);
    }
}

// The promises of document.h.
static void check_document(const pc_document *document) {
    for (size_t i = 0; i < document->primitives.count; i++) check_primitive(document, &document->primitives.items[i]);
    for (size_t i = 0; i < document->nodes.count; i++) {
        const pc_document_node *node = &document->nodes.items[i];
        require(node->name && (node->parent == PC_NO_INDEX || node->parent < i));
        require(node->mesh == PC_NO_INDEX || node->mesh < document->meshes.count);
    }
    for (size_t i = 0; i < document->materials.count; i++)
        for (int slot = 0; slot < PC_MAP_SLOTS; slot++) {
            uint32_t image = document->materials.items[i].images[slot];
            require(image == PC_NO_INDEX || image < document->images.count);
        }
}

void drop_model(void) {
    pc_document_release(&loaded);
    assert_int_equal(model_heap.live_blocks, 0);
}

bool try_model(const char *path, pc_error *err) {
    drop_model();
    context.allocator = test_allocator(&model_heap);
    if (!pc_document_load(&context, path, NULL, &loaded, err)) {
        require(strstr(err->message, path) && model_heap.live_blocks == 0);
        return false;
    }
    require(err->code == PC_OK);
    check_document(&loaded);
    return true;
}

const pc_document *load_model(const char *path) {
    assert_ok(try_model(path, &err));
    return &loaded;
}

bool has_omission(const pc_document *document, const char *words) {
    for (size_t i = 0; i < document->omissions.count; i++)
        if (strstr(document->omissions.items[i], words)) return true;
    return false;
}

void expect_corners(const pc_geometry *geometry, const char *corners) {
    char found[32] = "";
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        pc_vec3 p = geometry->positions[geometry->indices[i]];
        found[i] = (char)('0' + p.x + 2 * p.y);
    }
    assert_string_equal(found, corners);
}

void expect_survives_lack_of_memory(const char *path) {
    model_heap.requests = 0;
    load_model(path);
    for (long request = model_heap.requests; request > 0; request--) {
        model_heap.refused_request = model_heap.requests + request;
        assert_fails(try_model(path, &err), PC_ERROR_MEMORY, "out of memory");
    }
    model_heap.refused_request = 0;
}

size_t count_loadable_cuts(const char *model, const char *name, pc_bytes contents) {
    size_t count = 0;
    for (size_t size = 0; size < contents.size; size++) {
        write_scratch_file(name, contents.data, size);
        count += try_model(scratch_path(model).text, &(pc_error){0});
    }
    write_scratch_file(name, contents.data, contents.size);
    return count;
}

void expect_survives_damage(const char *model, const char *name, pc_bytes contents) {
    static const char likely[] = "0123456789-/ e.\n\\#"; // These keep more of a text file readable than any others.
    pc_random random = {contents.size};
    uint8_t *changed = malloc(contents.size);
    require(changed);
    for (int round = 0; round < 1000; round++) {
        memcpy(changed, contents.data, contents.size);
        const uint8_t byte =
            round % 4 ? (uint8_t)likely[pc_random_below(&random, sizeof likely - 1)] : (uint8_t)pc_random_bits(&random);
        changed[pc_random_below(&random, (uint32_t)contents.size)] = byte;
        write_scratch_file(name, changed, contents.size);
        try_model(scratch_path(model).text, &(pc_error){0});
    }
    free(changed);
    write_scratch_file(name, contents.data, contents.size);
}
