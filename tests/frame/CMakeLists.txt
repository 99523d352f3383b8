pc_add_test(frame_graph graph.c)
pc_add_test(frame_textures textures.c)
pc_add_test(frame_post post.c)
