pc_add_test(rays_hits hits.c)
pc_add_test(rays_brute_force brute_force.c)
