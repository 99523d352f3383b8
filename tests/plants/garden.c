#include "garden.h"

#include <string.h>

pc_part lathe_part(const pc_vec2 *profile, uint32_t count, pc_material_desc material) {
    pc_shape shape = pc_shape_lathe(profile, count);
    shape.segments = 12;
    pc_part part = {.material = make_material(material)};
    part.mesh = shape_mesh(shape);
    return part;
}

pc_part trunk_part(pc_material_desc material) {
    pc_vec2 profile[15];
    for (int i = 0; i < 15; i++) profile[i] = (pc_vec2){0.25f, (float)i};
    return lathe_part(profile, PC_COUNT_OF(profile), material);
}

pc_part lump_part(pc_vec3 c, float r, pc_material_desc material) {
    static const uint32_t indices[] = {0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0, 4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5};
    const pc_vec3 corners[] = {{c.x + r, c.y, c.z}, {c.x - r, c.y, c.z}, {c.x, c.y + r, c.z},
                               {c.x, c.y - r, c.z}, {c.x, c.y, c.z + r}, {c.x, c.y, c.z - r}};
    pc_mesh_desc mesh = pc_mesh_defaults();
    mesh.vertex_count = PC_COUNT_OF(corners);
    mesh.positions = corners;
    mesh.index_count = PC_COUNT_OF(indices);
    mesh.indices = indices;
    pc_part part = {.material = make_material(material)};
    assert_ok(pc_mesh_create(stage.engine, &mesh, &part.mesh, &err));
    return part;
}

pc_material_desc leafy(pc_material_desc material) {
    material.double_sided = true;
    return material;
}

pc_material_desc matte(float r, float g, float b) {
    pc_material_desc material = unlit(r, g, b);
    material.lighting = PC_LIGHTING_LAMBERT;
    return material;
}

pc_plants_desc lone_plant(const pc_part *parts, uint32_t count) {
    static const pc_vec2 origin = {0, 0};
    pc_plants_desc desc = pc_plants_defaults();
    desc.parts = parts;
    desc.part_count = count;
    desc.scatter.places = &origin;
    desc.scatter.place_count = 1;
    desc.scatter.min_scale = desc.scatter.max_scale = 1;
    desc.variation = desc.inner_shade = 0;
    return desc;
}

pc_node sow(pc_plants_desc desc) {
    pc_node node;
    assert_ok(pc_plants_create(stage.engine, stage.scene, &desc, &node, &err));
    return node;
}

pc_plant plant_at_origin(pc_node plants) {
    pc_plant plant;
    size_t count;
    assert_ok(pc_plants_find(stage.engine, plants, (pc_vec2){-1, -1}, (pc_vec2){1, 1}, &plant, 1, &count, &err));
    require(count == 1);
    return plant;
}

void blow(float wind, float gusts, float heading) {
    pc_weather weather = pc_weather_defaults();
    weather.wind = wind, weather.gusts = gusts, weather.heading = heading;
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &weather, &err));
}

void look_from(pc_vec3 position, pc_vec3 target, float span) {
    bool looks_down = position.x == target.x && position.z == target.z;
    stage.view.position = position;
    stage.view.target = target;
    stage.view.up = looks_down ? (pc_vec3){0, 0, -1} : (pc_vec3){0, 1, 0};
    stage.view.camera = pc_camera_defaults();
    stage.view.camera.vertical_fov = 40 * PC_PI / 180;
    if (span > 0) stage.view.camera.projection = PC_PROJECTION_ORTHOGRAPHIC, stage.view.camera.height = span;
}

const picture *take_picture(void) {
    static picture taken;
    pc_view_desc view = stage.view;
    view.width = view.height = SIDE;
    view.samples = 1;
    view.shadows.cascade_size = 256;
    pc_image image;
    pc_pixels pixels;
    assert_ok(pc_scene_render(stage.engine, stage.scene, &view, &image, &err));
    assert_ok(pc_image_pixels(stage.engine, image, &pixels, &err));
    memcpy(&taken, pixels.data, sizeof taken);
    pc_image_destroy(stage.engine, image);
    return &taken;
}

blot find_blot(const picture *from, channel strongest, int top, int bottom) {
    blot sum = {0};
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < SIDE; x++) {
            const int values[] = {from->at[y][x].r, from->at[y][x].g, from->at[y][x].b};
            if (!from->at[y][x].a || values[strongest] <= values[(strongest + 1) % 3]
                || values[strongest] <= values[(strongest + 2) % 3])
                continue;
            sum.count++, sum.x += (float)x + 0.5f, sum.y += (float)y + 0.5f;
        }
    return sum.count ? (blot){sum.count, sum.x / (float)sum.count, sum.y / (float)sum.count} : sum;
}
