pc_add_test(base_memory test_memory.c)
pc_add_test(base_maths test_maths.c)
pc_add_test(base_system test_system.c)
