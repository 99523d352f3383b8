pc_add_test(side_view street.c elements.c lights.c mirrors.c water.c rain.c shadows.c particles.c)
