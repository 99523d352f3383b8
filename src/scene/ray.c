#include "scene/deform.h"

void pc_node_release_posed_copy(pc_engine *engine, pc_node_record *node) { (void)engine, (void)node; }
void pc_mesh_release_tree(pc_engine *engine, pc_mesh_record *mesh) { (void)engine, (void)mesh; }
