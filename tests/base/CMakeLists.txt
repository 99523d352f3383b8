pc_add_test(base_memory memory.c)
pc_add_test(base_maths maths.c)
pc_add_test(base_system system.c)
