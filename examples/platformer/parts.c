// Pieces that the level and the hero are both made of.
#include "game.h"

pc_rgba opaque(uint32_t hex) {
    pc_rgb color = pc_rgb_from_hex(hex);
    return (pc_rgba){color.r, color.g, color.b, 1};
}

pc_element add(game *g, pc_element parent, pc_element_desc desc) {
    pc_element element = {0};
    desc.parent = parent;
    TRY(g, pc_element_create, g->side, &desc, &element);
    return element;
}

pc_element_desc block(float x, float y, float width, float height, uint32_t color) {
    pc_element_desc desc = pc_element_defaults();
    desc.kind = PC_ELEMENT_RECTANGLE;
    desc.position = (pc_vec2){x, y};
    desc.size = (pc_vec2){width, height};
    desc.anchor.y = 0;
    desc.color = opaque(color);
    return desc;
}

pc_element_desc polygon(const pc_vec2 *points, size_t count, uint32_t color) {
    pc_element_desc desc = block(0, 0, 1, 1, color);
    desc.kind = PC_ELEMENT_POLYGON;
    desc.points = points;
    desc.point_count = (uint32_t)count;
    return desc;
}

static pc_spray tongues(float size) {
    pc_spray spray = pc_spray_defaults();
    spray.shape = PC_PARTICLE_PUFF;
    spray.area.x = 0.4f * size;
    spray.speed = 1.5f * size;
    spray.life = 0.4f;
    spray.gravity = -1.1f * size;
    spray.size = 1.1f * size;
    spray.end_size = 0.3f * size;
    spray.color = (pc_rgba){1, 0.5f, 0.12f, 1};
    spray.end_color = (pc_rgba){1, 0.08f, 0.01f, 0};
    spray.emission = 1.6f;
    spray.medium = PC_MEDIUM_AIR;
    return spray;
}

static pc_spray sparks(void) {
    pc_spray spray = tongues(0.5f);
    spray.shape = PC_PARTICLE_DISC;
    spray.life = 1.6f;
    spray.gravity = -0.05f;
    spray.size = spray.end_size = 0.025f;
    spray.trail = 0.04f;
    spray.emission = 10;
    return spray;
}

pc_element add_flame(game *g, pc_element parent, float x, float y, float size) {
    pc_element_desc fire = pc_element_defaults(), glow = fire;
    fire.position = (pc_vec2){x, y};
    fire.emitter = (pc_emitter){.enabled = true, .rate = 60, .spray = tongues(size)};
    glow.position.y = size / 2;
    glow.depth = 0.13f; // A little before the walls, so that it lights their faces.
    glow.emitter = (pc_emitter){.enabled = true, .rate = 4, .spray = sparks()};
    glow.light.kind = PC_LAMP_POINT;
    glow.light.color = pc_rgb_from_hex(0xffb070);
    glow.light.intensity = 6;
    glow.light.radius = size / 2;
    glow.light.flicker = 0.25f;
    glow.light.bulb = false;
    pc_element flame = add(g, parent, fire);
    add(g, flame, glow);
    return flame;
}
