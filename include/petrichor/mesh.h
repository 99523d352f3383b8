/// Geometry on the device.
#ifndef PETRICHOR_MESH_H
#define PETRICHOR_MESH_H

#include <petrichor/maths.h>

/// What each run of three, two or one indices makes. Triangles face the side from which they wind counter-clockwise.
typedef enum pc_topology { PC_TRIANGLES, PC_LINES, PC_POINTS } pc_topology;

#endif
