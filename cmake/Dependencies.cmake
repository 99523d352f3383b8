# Everything comes from the system's packages. EGL and GL are opened at run time, so only their headers are needed.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

set(PETRICHOR_PKG_CONFIG_MODULES jansson spng libdeflate libjpeg)
pkg_check_modules(PETRICHOR_SYSTEM REQUIRED IMPORTED_TARGET ${PETRICHOR_PKG_CONFIG_MODULES})
set(PETRICHOR_LINK_LIBRARIES PkgConfig::PETRICHOR_SYSTEM Threads::Threads ${CMAKE_DL_LIBS} m)
