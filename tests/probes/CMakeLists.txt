pc_add_test(probes_light light.c room.c)
pc_add_test(probes_timing timing.c room.c)
