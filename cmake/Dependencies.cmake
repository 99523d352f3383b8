# Everything comes from the system's packages. EGL and GL are opened at run time, so only their headers are needed.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

set(PETRICHOR_PKG_CONFIG_MODULES jansson spng libdeflate libjpeg libwebp libzstd freetype2)

# Each optional library is reached through one C++ file.
if(PETRICHOR_BOX2D OR PETRICHOR_DRACO OR PETRICHOR_ASTC)
    include(CheckLanguage)
    check_language(CXX)
endif()

set(PETRICHOR_HAS_BOX2D OFF)
if(PETRICHOR_BOX2D)
    pkg_check_modules(PETRICHOR_BOX2D_MODULE QUIET box2d>=2.4.1 box2d<3)
    if(CMAKE_CXX_COMPILER AND PETRICHOR_BOX2D_MODULE_FOUND)
        enable_language(CXX)
        set(PETRICHOR_HAS_BOX2D ON)
        list(APPEND PETRICHOR_PKG_CONFIG_MODULES box2d)
    else()
        message(STATUS "Box2D 2.4 or a C++ compiler was not found, so there will be no rigid bodies")
    endif()
endif()

set(PETRICHOR_HAS_DRACO OFF)
if(PETRICHOR_DRACO)
    pkg_check_modules(PETRICHOR_DRACO_MODULE QUIET draco>=1.5)
    if(CMAKE_CXX_COMPILER AND PETRICHOR_DRACO_MODULE_FOUND)
        enable_language(CXX)
        set(PETRICHOR_HAS_DRACO ON)
        list(APPEND PETRICHOR_PKG_CONFIG_MODULES draco)
        # Draco's interface needs the C++ run-time library, which a C compiler links only when told to.
        set(PETRICHOR_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
        list(FILTER PETRICHOR_CXX_RUNTIME INCLUDE REGEX "c\\+\\+")
    else()
        message(STATUS "Draco 1.5 or a C++ compiler was not found, so Draco-compressed meshes will be refused")
    endif()
endif()

pkg_check_modules(PETRICHOR_SYSTEM REQUIRED IMPORTED_TARGET ${PETRICHOR_PKG_CONFIG_MODULES})
find_package(meshoptimizer CONFIG REQUIRED)
set(PETRICHOR_LINK_LIBRARIES PkgConfig::PETRICHOR_SYSTEM meshoptimizer::meshoptimizer Threads::Threads ${CMAKE_DL_LIBS} m)
list(APPEND PETRICHOR_LINK_LIBRARIES ${PETRICHOR_CXX_RUNTIME})

set(PETRICHOR_HAS_ASTC OFF)
if(PETRICHOR_ASTC)
    find_package(astcenc CONFIG QUIET)
    if(CMAKE_CXX_COMPILER AND TARGET astcenc::astcenc)
        enable_language(CXX)
        set(PETRICHOR_HAS_ASTC ON)
        set(PETRICHOR_ASTC_FLAG -lastcenc)
        list(APPEND PETRICHOR_LINK_LIBRARIES astcenc::astcenc)
    else()
        message(STATUS "libastcenc or a C++ compiler was not found, so ASTC will show only where a GPU samples it")
    endif()
endif()

find_file(PETRICHOR_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "The font that is built into the library")
