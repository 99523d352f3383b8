pc_add_test(lighting_atmosphere atmosphere.c)
pc_add_test(lighting_clusters clusters.c)
pc_add_test(lighting_models models.c)
