pc_add_test(gltf gltf.c fixture.c)
pc_add_test(obj obj.c fixture.c)
pc_add_test(twins twins.c fixture.c)
