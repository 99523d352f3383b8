# The target `package`: a tarball, and a .deb where Debian's tools are found. They are left in packages/.
set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_NAME petrichor)
set(CPACK_PACKAGE_VENDOR "The Petrichor authors")
set(CPACK_PACKAGE_CONTACT "The Petrichor authors" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "rendering engine for worlds with weather")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${PROJECT_SOURCE_DIR}/packaging/description.txt)
string(TOLOWER petrichor-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageFinish.cmake)
set(CPACK_PETRICHOR_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_PETRICHOR_DATA ${PETRICHOR_DATA_FOLDER})
set(CPACK_PETRICHOR_MAN ${CMAKE_INSTALL_MANDIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# The program needs none of these. pkg-config and the static library need the headers' packages, `view` and the gl back
# end open their libraries at run time, and `shader` runs the tools.
set(recommended ${PETRICHOR_PKG_CONFIG_MODULES} meshoptimizer)
if(PETRICHOR_HAS_ASTC)
    list(APPEND recommended astcenc)
endif()
list(TRANSFORM recommended REPLACE "freetype2" "freetype")
list(TRANSFORM recommended REPLACE "^(lib)?(.+)$" "lib\\2-dev")
list(APPEND recommended zlib1g-dev libsdl2-2.0-0 libegl1)
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc, libc6-dev, pkgconf, glslang-tools, spirv-tools, spirv-cross")

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
