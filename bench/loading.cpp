// Usage: loading tinyobjloader|petrichor|repeated|frame FILE
// Reads the file once, and prints the triangles found, the processor time and the wall time, in milliseconds.
// `repeated` gives the median of many readings by Petrichor, and `frame` goes on to draw the model at 1280x720.
// loading.py compiles and runs it.
#include <petrichor/petrichor.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <vector>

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
    if (!pc_model_inspect(engine, path, NULL, count_triangles, &triangles, &err))
        std::fprintf(stderr, "%s\n", err.message);
    return triangles;
}

bool draw_first_frame(pc_engine *engine, const char *path) {
    pc_view_desc view = pc_view_defaults();
    view.width = 1280;
    view.height = 720;
    pc_scene scene = {};
    pc_image image = {};
    return pc_scene_load(engine, path, nullptr, &scene, nullptr)
           && pc_scene_render(engine, scene, &view, &image, nullptr);
}

double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

} // namespace

int main(int argc, char **argv) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pc_backend_cpu();
    pc_engine *engine = nullptr;
    if (argc != 3 || !pc_engine_create(&setup, &engine, nullptr)) return 2;
    const auto mode_is = [&](const char *name) { return std::strcmp(argv[1], name) == 0; };
    std::vector<double> processor(mode_is("repeated") ? 101 : 1), wall(processor.size());
    uint64_t triangles = 0;
    for (size_t i = 0; i < processor.size(); i++) {
        double processor_start = milliseconds(CLOCK_PROCESS_CPUTIME_ID), wall_start = milliseconds(CLOCK_MONOTONIC);
        if (!mode_is("frame"))
            triangles =
                mode_is("tinyobjloader") ? read_with_tinyobjloader(argv[2]) : read_with_petrichor(engine, argv[2]);
        else if (!draw_first_frame(engine, argv[2]))
            return 1;
        processor[i] = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - processor_start;
        wall[i] = milliseconds(CLOCK_MONOTONIC) - wall_start;
    }
    if (mode_is("frame")) triangles = read_with_petrichor(engine, argv[2]);
    std::printf("%llu %f %f\n", static_cast<unsigned long long>(triangles), median(processor), median(wall));
    pc_engine_destroy(engine);
    return triangles ? 0 : 1;
}
