// Stands in for box2d.cpp in a build without Box2D.
#include "side/body/solver.h"

const pc_solver *pc_solver_get(void) { return NULL; }
