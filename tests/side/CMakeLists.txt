pc_add_test(side main.c street.c ground.c elements.c outlines.c lights.c rain.c catchers.c water.c)
