# The language, warnings and floating-point rules for every target of the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
# -O3 triples the time to compile a shader and draws no faster. Assertions stay on: they guard our own bugs.
set(CMAKE_C_FLAGS_RELEASE "-O2")

add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wformat=2 "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(CMAKE_C_COMPILER_ID MATCHES Clang)
    add_compile_options(-Wno-missing-field-initializers) # Fields are left at zero on purpose, which GCC understands.
endif()
# A fused multiply-add rounds once where the source rounds twice, so pictures would differ between processors.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Clang 14 may pass a struct from a temporary that has ended, to a function that only reads, which then gets garbage.
# The fault needs MemorySSA's short cuts past writes, so these turn them off.
if(CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_LESS 15)
    foreach(limit memssa-check-limit earlycse-mssa-optimization-cap licm-mssa-optimization-cap)
        add_compile_options("$<$<COMPILE_LANGUAGE:C>:SHELL:-mllvm --${limit}=0>")
    endforeach()
endif()

if(PETRICHOR_WERROR)
    add_compile_options(-Werror)
endif()
if(PETRICHOR_SANITIZE)
    add_compile_options(-fsanitize=${PETRICHOR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1)
    add_link_options(-fsanitize=${PETRICHOR_SANITIZE})
endif()
