pc_add_test(codecs codecs.c)
target_link_libraries(test_codecs PRIVATE PkgConfig::PETRICHOR_SYSTEM)
pc_add_test(mips mips.c)
pc_add_test(images images.c)
