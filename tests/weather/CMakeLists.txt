pc_add_test(weather weather.c)
