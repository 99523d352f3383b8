/// Deep liquid in a side view, seen in section: waves, splashes, and what the liquid is.
#ifndef PETRICHOR_BASIN_H
#define PETRICHOR_BASIN_H

#include <petrichor/buoyancy.h>
#include <petrichor/side.h>

/// Start from one of the presets.
typedef struct pc_liquid {
    float density;   ///< Kilograms a cubic metre.
    float viscosity; ///< Pascal seconds. It drags bodies, damps waves and holds back droplets.
    pc_rgb color;    ///< What a great depth of it looks like in white light.
    float clarity;   ///< The metres of it that leave 1 / e of the light of its own colour. Others fade sooner.
    pc_rgb glow;     ///< The light that it gives off. It lights what is near.
    float harm;      ///< Handed to the game in events. The engine gives it no meaning.
} pc_liquid;

PC_API pc_liquid pc_liquid_water(void);
PC_API pc_liquid pc_liquid_toxic(void);
PC_API pc_liquid pc_liquid_lava(void);

/// Fills an upright rectangle with liquid, whose level at rest is the rectangle's top. It covers what is at its own
/// depth or behind it, and acts on bodies at any depth. The element's own paint is not drawn. Moving or resizing it
/// keeps its waves.
typedef struct pc_basin {
    bool enabled;     ///< Default: false.
    pc_liquid liquid; ///< Default: water.
    float wave_speed; ///< Metres a second. Default: 2.5.
    float damping;    ///< A wave keeps exp(-damping) of its height each second, before viscosity. Default: 0.6.
    uint32_t columns; ///< Of the surface, up to 4096; none is narrower than a wave travels in 1 / 960 s.
                      ///< Default: 0, for one every 5 cm.
    float refraction; ///< How far waves bend what is seen through it, 0 to 4. Default: 1.
} pc_basin;

/// The heights last until the next step, or until the element is set or destroyed.
PC_API bool pc_basin_get_surface(pc_engine *engine, pc_element basin, pc_liquid_surface *out, pc_error *err);
/// Disturbs the surface and throws droplets, as a body `width` wide does that crosses it at `x`. `speed` is negative
/// for one that goes down. Bodies, and elements that swim, do this by themselves.
PC_API bool pc_basin_splash(pc_engine *engine, pc_element basin, float x, float width, float speed, pc_error *err);
/// The basin whose liquid is at a place, or {0}.
PC_API bool pc_side_basin_at(pc_engine *engine, pc_side side, pc_vec2 place, pc_element *out, pc_error *err);

#endif
