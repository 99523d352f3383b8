// The field table of pc_weather, which both views share.
#pragma once

#include "base/fields.h"

extern const pc_field_table pc_weather_fields;
