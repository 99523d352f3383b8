#include "weather/fields.h"

#include <petrichor/weather.h>

#define PC_FIELD_OWNER pc_weather
static const pc_field weather_rows[] = {
    PC_ROW(rain, NUMBER, 0, 300, "mm/h", "1 is a drizzle, 10 steady rain and 50 a downpour."),
    PC_ROW(wind, NUMBER, -50, 50, "m/s", "Along the heading."),
    PC_ROW(heading, ANGLE, -PC_FAR, PC_FAR, "degrees", "Turns the wind from +X about +Y."),
    PC_ROW(gusts, NUMBER, 0, 1, "", "How far the wind swings, as a share of it."),
    PC_ROW(drying, NUMBER, 0, 1000, "", "Multiplies every dry rate; 0 keeps things wet."),
    PC_ROW(drops, WHOLE, 0, 100000, "", "Drops in view at 10 mm/h."),
};
const pc_field_table pc_weather_fields = PC_TABLE("weather", weather_rows);
#undef PC_FIELD_OWNER

pc_weather pc_weather_defaults(void) {
    return (pc_weather){.stamp = PC_STAMP, .gusts = 0.3f, .drying = 1, .drops = 2500};
}
