// Descriptors of elements, for tests of the side view.
#pragma once

#include <petrichor/petrichor.h>

// It is white, and its middle is at x, y.
pc_element_desc shape(pc_element_kind kind, float x, float y, float width, float height);
pc_element_desc rectangle(float x, float y, float width, float height);
pc_element_desc point_lamp(float x, float y);
