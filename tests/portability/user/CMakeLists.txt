# A user's project that builds Petrichor as part of itself, from the git repository at REPOSITORY.
cmake_minimum_required(VERSION 3.22)
project(User LANGUAGES C)

include(FetchContent)
FetchContent_Declare(Petrichor GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(Petrichor)

add_executable(with_shared draw.c)
target_link_libraries(with_shared PRIVATE Petrichor::petrichor)
add_executable(with_static draw.c)
target_link_libraries(with_static PRIVATE Petrichor::static)
