# Each example uses the public API alone, and writes the picture that its argument names.
foreach(name minimal still_life rainy_night waving_walker)
    add_executable(example_${name} ${name}.c)
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE petrichor_static m)
endforeach()

# This one opens a window instead, and links SDL2 itself.
if(TARGET petrichor_window_static)
    add_executable(example_own_window own_window.c)
    set_target_properties(example_own_window PROPERTIES OUTPUT_NAME own_window)
    target_link_libraries(example_own_window PRIVATE petrichor_static PkgConfig::PETRICHOR_SDL m)
endif()

# The platformer's rules are a library, so that a test can play them with no window.
add_library(example_platformer_game STATIC platformer/game.c platformer/hero.c platformer/level.c platformer/parts.c)
target_include_directories(example_platformer_game PUBLIC platformer)
target_link_libraries(example_platformer_game PUBLIC petrichor_static m)
if(TARGET petrichor_window_static)
    add_executable(example_platformer platformer/main.c platformer/sound.c)
    set_target_properties(example_platformer PROPERTIES OUTPUT_NAME platformer)
    target_link_libraries(example_platformer PRIVATE example_platformer_game petrichor_window_static
                                                     PkgConfig::PETRICHOR_SDL)
endif()
