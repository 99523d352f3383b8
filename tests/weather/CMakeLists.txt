pc_add_test(weather weather.c)
pc_add_test(buoyancy buoyancy.c)
