pc_add_test(side street.c ground.c elements.c outlines.c lights.c rain.c catchers.c water.c)
