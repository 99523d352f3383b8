#pragma once

#include "base/fields.h"

extern const pc_field_table pc_weather_fields;
