# A user's project, built against an installed Petrichor. SOURCE is its one file.
cmake_minimum_required(VERSION 3.22)
project(User LANGUAGES C)
find_package(Petrichor 0.1 REQUIRED)

add_executable(with_shared ${SOURCE})
target_link_libraries(with_shared PRIVATE Petrichor::petrichor)
add_executable(with_static ${SOURCE})
target_link_libraries(with_static PRIVATE Petrichor::static)

foreach(library window window_static)
    if(TARGET Petrichor::${library})
        add_executable(game_${library} game.c)
        target_link_libraries(game_${library} PRIVATE Petrichor::${library})
    endif()
endforeach()
