/// Sparks, bubbles, droplets and smoke. A scene has one pool of particles, which is one draw.
#ifndef PETRICHOR_PARTICLES_H
#define PETRICHOR_PARTICLES_H

#include <petrichor/side.h>

typedef enum pc_particle_shape {
    PC_PARTICLE_DISC,
    PC_PARTICLE_PUFF,   ///< It thins towards its edge.
    PC_PARTICLE_BUBBLE, ///< A bright rim around a clear middle.
} pc_particle_shape;

typedef enum pc_medium { PC_MEDIUM_ANY, PC_MEDIUM_AIR, PC_MEDIUM_LIQUID } pc_medium;

/// How particles leave their source, move and look. Start from pc_spray_defaults().
typedef struct pc_spray {
    uint32_t stamp;          ///< Set by pc_spray_defaults(); leave it alone.
    pc_vec2 area;            ///< The width and height of the source. Default: 0, 0.
    float aim;               ///< Counter-clockwise from +X. Default: up.
    float spread;            ///< To either side of the aim, up to pi. Default: 0.5.
    float speed;             ///< Default: 2.
    float life;              ///< In seconds. Default: 1.
    float variety;           ///< Speed, life and size each fall short by a random share of up to this. Default: 0.5.
    float gravity;           ///< As a share of the scene's; negative rises. Default: 1.
    float drag;              ///< The share of its speed that it loses each second. Default: 0.
    float fall;              ///< It ends this far below its source; 0 is no limit. Default: 0.
    pc_medium medium;        ///< It ends on leaving this, as a droplet falls back and a bubble bursts. Default: any.
    pc_particle_shape shape; ///< Default: a disc.
    float size, end_size;    ///< Diameters, at its birth and its end. Default: 0.05 for both.
    float trail;             ///< It is drawn out over this many seconds of its way. Default: 0.
    pc_rgba color;           ///< Default: white.
    pc_rgba end_color;       ///< Default: white and clear.
    float emission;          ///< Above 0, it adds its colour times this to the picture, and takes no light. Default: 0.
} pc_spray;

/// Sprays from an element's origin, and turns with it. What it has sprayed stays behind when it moves.
typedef struct pc_emitter {
    bool enabled; ///< Default: false.
    float rate;   ///< Particles a second. Default: 20.
    pc_spray spray;
} pc_emitter;

PC_API pc_spray pc_spray_defaults(void);
/// Throws `count` particles at once. In a full pool they take the places of the oldest.
PC_API bool pc_side_spray(pc_engine *engine, pc_side side, const pc_spray *spray, pc_vec2 place, float depth,
                          uint32_t count, pc_error *err);
/// The particles that are alive.
PC_API bool pc_side_particle_count(pc_engine *engine, pc_side side, uint32_t *out, pc_error *err);

#endif
