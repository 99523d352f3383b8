pc_add_test(screen_occlusion occlusion.c)
pc_add_test(screen_reflections reflections.c)
