/// Weather, as plain numbers that any view can draw.
#ifndef PETRICHOR_WEATHER_H
#define PETRICHOR_WEATHER_H

#include <petrichor/maths.h>

/// Simulations advance in steps of this many seconds.
#define PC_STEP (1.0 / 60)

/// Start from pc_weather_defaults().
typedef struct pc_weather {
    uint32_t stamp; ///< Set by pc_weather_defaults(); leave it alone.
    float rain;     ///< Millimetres an hour, 0 to 300: 1 is a drizzle, 10 steady rain and 50 a downpour. Default: 0.
    float wind;     ///< Metres a second along `heading`, -50 to 50. Default: 0.
    float gusts;    ///< How far the wind swings about that, as a share of it, 0 to 1. Default: 0.3.
    float drying;   ///< Multiplies every dry rate, 0 to 1000; 0 keeps things wet. Default: 1.
    uint32_t drops; ///< Drops in view at 10 mm/h, up to 100,000. They are a sample of the real rain's millions, and
                    ///< their number follows the rate as the real one does. Default: 2500.
    float heading;  ///< Turns the wind from +X about +Y. A side view feels only its part along X. Default: 0.
} pc_weather;

PC_API pc_weather pc_weather_defaults(void);
/// The wind's velocity at a place and a time. Gusts travel with the mean wind, and `seed` chooses their pattern.
PC_API pc_vec3 pc_weather_wind(const pc_weather *weather, uint32_t seed, pc_vec3 place, double seconds);

typedef struct pc_drop {
    pc_vec3 position, velocity;
    float diameter; ///< In metres.
} pc_drop;

/// Terminal speed in still air, for a diameter of 0.0003 to 0.006 m.
PC_API float pc_rain_fall_speed(float diameter);

#endif
