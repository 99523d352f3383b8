# What `cmake --install` puts under a prefix. The pkg-config file and the CMake package find the rest relative to
# themselves, so the prefix can be chosen at that time, and moved later.
include(CMakePackageConfigHelpers)

set_target_properties(petrichor_shared PROPERTIES EXPORT_NAME petrichor)
set_target_properties(petrichor_static PROPERTIES EXPORT_NAME static)
add_library(Petrichor::petrichor ALIAS petrichor_shared)
add_library(Petrichor::static ALIAS petrichor_static)
if(TARGET petrichor_window_shared)
    set_target_properties(petrichor_window_shared PROPERTIES EXPORT_NAME window)
    set_target_properties(petrichor_window_static PROPERTIES EXPORT_NAME window_static)
    add_library(Petrichor::window ALIAS petrichor_window_shared)
    add_library(Petrichor::window_static ALIAS petrichor_window_static)
endif()

if(NOT PETRICHOR_INSTALL)
    return()
endif()

install(TARGETS petrichor_shared petrichor_static EXPORT PetrichorTargets)
install(TARGETS petrichor)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/petrichor TYPE INCLUDE)
install(DIRECTORY ${PETRICHOR_KIT}/ DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/petrichor USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PETRICHOR_WEB_KIT}/ DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/petrichor/web OPTIONAL)

# The examples and the manual lie as they do in the sources, since each names files of the other.
set(PETRICHOR_DATA_FOLDER ${CMAKE_INSTALL_DATADIR}/petrichor)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/docs DESTINATION ${PETRICHOR_DATA_FOLDER}
        PATTERN CMakeLists.txt EXCLUDE PATTERN make.py EXCLUDE PATTERN *.pcshader EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${PETRICHOR_DATA_FOLDER})
add_subdirectory(${PROJECT_SOURCE_DIR}/packaging)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Petrichor)
list(JOIN PETRICHOR_PKG_CONFIG_MODULES " " modules)
install(EXPORT PetrichorTargets NAMESPACE Petrichor:: DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/PetrichorConfig.cmake.in PetrichorConfig.cmake @ONLY)
write_basic_package_version_file(PetrichorConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/PetrichorConfig.cmake ${PROJECT_BINARY_DIR}/PetrichorConfigVersion.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc_file ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE loader_library)
list(TRANSFORM PETRICHOR_CXX_RUNTIME PREPEND -l OUTPUT_VARIABLE cxx_runtime)
list(JOIN cxx_runtime " " cxx_runtime)
configure_file(${CMAKE_CURRENT_LIST_DIR}/petrichor.pc.in petrichor.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/petrichor.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET petrichor_window_shared)
    install(TARGETS petrichor_window_shared petrichor_window_static EXPORT PetrichorTargets)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/petrichor-window.pc.in petrichor-window.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/petrichor-window.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
endif()
