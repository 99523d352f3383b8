# A toolchain file for 64-bit Arm Linux, with Debian's cross-compiler or CC=clang. Tests run under qemu-user.
# The libraries are Debian's arm64 packages, which scripts/arm-libraries unpacks under PETRICHOR_ARM_LIBRARIES.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
if("$ENV{CC}" STREQUAL "")
    set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
endif()
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)

# These would need a C++ cross-compiler too.
foreach(part BOX2D DRACO ASTC)
    set(PETRICHOR_${part} OFF CACHE BOOL "Not in this cross-build")
endforeach()

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PETRICHOR_ARM_LIBRARIES)
set(arm_root ${PETRICHOR_ARM_LIBRARIES})
set(arm_search_path ${arm_root}/usr/lib/aarch64-linux-gnu:${arm_root}/lib/aarch64-linux-gnu)

set(CMAKE_FIND_ROOT_PATH ${arm_root})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${arm_root}/usr/lib/aarch64-linux-gnu/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${arm_root})
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${arm_root}/usr/include ${arm_root}/usr/include/aarch64-linux-gnu)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${arm_search_path})

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=${arm_search_path})
