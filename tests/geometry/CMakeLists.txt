pc_add_test(shapes shapes.c)
pc_add_test(geometry geometry.c)
