add_library(ktx2_writer STATIC writer.c basis_writer.c)
target_link_libraries(ktx2_writer PUBLIC petrichor_test_support PkgConfig::PETRICHOR_SYSTEM)
target_compile_definitions(ktx2_writer PUBLIC HAS_ASTC=$<BOOL:${PETRICHOR_HAS_ASTC}>)

foreach(name reading damage blocks drawing models corpus)
    pc_add_test(ktx2_${name} ${name}.c)
    target_link_libraries(test_ktx2_${name} PRIVATE ktx2_writer)
endforeach()
