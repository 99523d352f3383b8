// Usage: loading tinyobjloader|petrichor FILE
// Reads the file once, and prints the triangles found, the processor time and the wall time, in milliseconds.
// loading.py compiles and runs it.
#include <petrichor/petrichor.h>
#include <tiny_obj_loader.h>

#include <cstdio>
#include <cstring>
#include <ctime>

namespace {

double milliseconds(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

// Its result still has an index for each attribute, where ours is welded, checked and ready to draw.
uint64_t read_with_tinyobjloader(const char *path) {
    tinyobj::ObjReaderConfig config;
    config.vertex_color = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromFile(path, config)) std::fputs(reader.Error().c_str(), stderr);
    uint64_t triangles = 0;
    for (const tinyobj::shape_t &shape : reader.GetShapes()) triangles += shape.mesh.num_face_vertices.size();
    return triangles;
}

void count_triangles(void *triangles, const pc_model_listing *listing) {
    *static_cast<uint64_t *>(triangles) = listing->counts.triangles;
}

uint64_t read_with_petrichor(pc_engine *engine, const char *path) {
    uint64_t triangles = 0;
    pc_error err = {};
    if (!pc_model_inspect(engine, path, NULL, count_triangles, &triangles, &err)) std::fprintf(stderr, "%s\n", err.message);
    return triangles;
}

} // namespace

int main(int argc, char **argv) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pc_backend_cpu();
    pc_engine *engine = nullptr;
    if (argc != 3 || !pc_engine_create(&setup, &engine, nullptr)) return 2;
    bool is_ours = std::strcmp(argv[1], "petrichor") == 0;
    double processor = milliseconds(CLOCK_PROCESS_CPUTIME_ID), wall = milliseconds(CLOCK_MONOTONIC);
    uint64_t triangles = is_ours ? read_with_petrichor(engine, argv[2]) : read_with_tinyobjloader(argv[2]);
    processor = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - processor, wall = milliseconds(CLOCK_MONOTONIC) - wall;
    std::printf("%llu %f %f\n", static_cast<unsigned long long>(triangles), processor, wall);
    pc_engine_destroy(engine);
    return triangles ? 0 : 1;
}
