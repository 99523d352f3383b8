pc_add_test(scene_bvh bvh.c)
pc_add_test(scene_nodes nodes.c)
pc_add_test(scene_models models.c)
