pc_add_test(rain_wetness wetness.c)
