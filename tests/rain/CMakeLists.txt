pc_add_test(rain_wetness wetness.c)
pc_add_test(rain_air air.c)
pc_add_test(rain_looks looks.c)
pc_add_test(rain_a_day_on a_day_on.c)
