pc_add_test(growth growth.c)
