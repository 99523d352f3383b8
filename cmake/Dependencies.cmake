# Everything comes from the system's packages. EGL and GL are opened at run time, so only their headers are needed.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

set(PETRICHOR_PKG_CONFIG_MODULES jansson spng libdeflate libjpeg freetype2)
pkg_check_modules(PETRICHOR_SYSTEM REQUIRED IMPORTED_TARGET ${PETRICHOR_PKG_CONFIG_MODULES})
set(PETRICHOR_LINK_LIBRARIES PkgConfig::PETRICHOR_SYSTEM Threads::Threads ${CMAKE_DL_LIBS} m)

find_file(PETRICHOR_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "The font that is built into the library")
