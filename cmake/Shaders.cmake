# From GLSL to what every back end runs. docs/shaders.md describes the path.
find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)
find_program(SPIRV_OPT spirv-opt REQUIRED)
find_program(SPIRV_CROSS spirv-cross REQUIRED)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(PETRICHOR_INSTRUCTION_SETS "avx2;avx512" CACHE STRING "What the cpu back end is compiled for, beside SSE2")
endif()
foreach(isa ${PETRICHOR_INSTRUCTION_SETS})
    string(TOUPPER ${isa} isa)
    add_compile_definitions(PC_HAS_${isa})
endforeach()

# Adds a source of vector code to a target, once for each instruction set that the processor might have.
function(pc_add_vector_source target source)
    get_filename_component(name ${source} NAME_WE)
    set(avx2_options -mavx2 -mf16c -mbmi2 -DPC_VECTOR_AVX2)
    set(avx512_options -mavx512f -mavx512bw -mavx512dq -mavx512vl -mf16c -mbmi2 -DPC_VECTOR_AVX512)
    if(avx2 IN_LIST PETRICHOR_INSTRUCTION_SETS OR avx512 IN_LIST PETRICHOR_INSTRUCTION_SETS)
        set(baseline_options -DPC_WITHOUT_VARIANTS) # They would take a quarter of the build, for processors before 2013.
    endif()
    # -fwrapv: integers wrap in GLSL, and lanes that are masked off compute with whatever they hold.
    set(options -fwrapv)
    if(NOT CMAKE_CONFIGURATION_TYPES AND CMAKE_BUILD_TYPE MATCHES "^(Debug)?$" AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
        # Unoptimised, this code draws too slowly to use, and GCC even takes longer to compile it.
        list(APPEND options -O1)
    endif()
    if(PETRICHOR_SANITIZE MATCHES "address")
        # Tracking the scope of thousands of inlined vector values more than doubles the time to compile a shader.
        list(APPEND options -fno-sanitize-address-use-after-scope)
    endif()
    foreach(isa baseline ${PETRICHOR_INSTRUCTION_SETS})
        # A source has one set of options, so each instruction set gets a source of its own that includes the real one.
        set(wrapper ${PROJECT_BINARY_DIR}/generated/${target}/${name}_${isa}.c)
        file(CONFIGURE OUTPUT ${wrapper} CONTENT "#include \"${source}\" // NOLINT(bugprone-suspicious-include)\n")
        target_sources(${target} PRIVATE ${wrapper})
        set_property(SOURCE ${wrapper} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS ${options} ${${isa}_options})
        set_property(SOURCE ${wrapper} TARGET_DIRECTORY ${target} PROPERTY OBJECT_DEPENDS ${source})
    endforeach()
endfunction()

# Links one of the engine's shaders as another build of these sources compiled it.
function(pc_borrow_shader name)
    set(folder ${PETRICHOR_SHADERS_FROM}/CMakeFiles/petrichor_objects.dir/generated/petrichor_objects)
    foreach(isa baseline ${PETRICHOR_INSTRUCTION_SETS})
        target_sources(petrichor_static PRIVATE ${folder}/${name}_cpu_${isa}.c.o)
        target_sources(petrichor_shared PRIVATE ${folder}/${name}_cpu_${isa}.c.o)
    endforeach()
endfunction()

# Makes STEM.spv, STEM.330 and STEM.es300 from one stage's source.
function(pc_compile_stage source stem)
    get_filename_component(source ${source} ABSOLUTE)
    file(RELATIVE_PATH label ${PROJECT_SOURCE_DIR} ${source})
    # Without --force-temporary, a uniform array's element can be read after its index has moved on to the next turn.
    set(cross ${SPIRV_CROSS} ${stem}.spv --no-support-nonzero-baseinstance --force-temporary)
    add_custom_command(
        OUTPUT ${stem}.spv ${stem}.330 ${stem}.es300
        COMMAND ${GLSLANG} -V -g --quiet -I${PROJECT_SOURCE_DIR}/shaders --depfile ${stem}.d -o ${stem}.spv ${source}
        COMMAND ${SPIRV_OPT} -O ${stem}.spv -o ${stem}.spv
        COMMAND ${cross} --no-es --version 330 --no-420pack-extension --output ${stem}.330
        COMMAND ${cross} --es --version 300 --output ${stem}.es300
        DEPENDS ${source}
        DEPFILE ${stem}.d
        COMMENT "Compiling ${label}"
        VERBATIM)
endfunction()

# Copies what pc_compile_stage made in that other build. Our code has no part in making it, so no check is lost.
function(pc_borrow_stage stem)
    get_filename_component(folder ${stem} DIRECTORY)
    file(RELATIVE_PATH within ${PROJECT_BINARY_DIR} ${stem})
    set(theirs ${PETRICHOR_SHADERS_FROM}/${within})
    add_custom_command(
        OUTPUT ${stem}.spv ${stem}.330 ${stem}.es300
        COMMAND ${CMAKE_COMMAND} -E copy ${theirs}.spv ${theirs}.330 ${theirs}.es300 ${folder}
        DEPENDS ${theirs}.spv
        COMMENT "Borrowing ${within}"
        VERBATIM)
endfunction()

# pc_add_shader(TARGET NAME VERTEX FRAGMENT [VARIANTS "constant=value,..." ...]) lets TARGET include NAME_shader.h.
function(pc_add_shader target name vertex fragment)
    cmake_parse_arguments(PARSE_ARGV 4 shader "" "" VARIANTS)
    # A variant is the same code with some branches folded, and takes minutes to compile with sanitizers. The tests'
    # own shaders keep theirs.
    if((PETRICHOR_SANITIZE OR PETRICHOR_FUZZ OR NOT PETRICHOR_SHADER_VARIANTS) AND target STREQUAL petrichor_objects)
        set(shader_VARIANTS "")
    endif()
    set(folder ${PROJECT_BINARY_DIR}/generated/${target})
    set(stem ${folder}/${name})
    file(MAKE_DIRECTORY ${folder})
    if(PETRICHOR_SHADERS_FROM AND target STREQUAL petrichor_objects)
        pc_borrow_stage(${stem}.vert)
        pc_borrow_stage(${stem}.frag)
        pc_borrow_shader(${name})
    else()
        pc_compile_stage(${vertex} ${stem}.vert)
        pc_compile_stage(${fragment} ${stem}.frag)
        pc_add_vector_source(${target} ${stem}_cpu.c)
    endif()
    set(outputs ${stem}_shader.h ${stem}_shader.c ${stem}_cpu.c)
    add_custom_command(
        OUTPUT ${outputs}
        COMMAND petrichor_translator ${name} ${stem} ${shader_VARIANTS}
        DEPENDS petrichor_translator ${stem}.vert.spv ${stem}.frag.spv
        COMMENT "Translating the shader ${name}"
        VERBATIM)
    add_custom_target(${target}_${name}_shader DEPENDS ${outputs})
    add_dependencies(${target} ${target}_${name}_shader)
    set_property(SOURCE ${outputs} TARGET_DIRECTORY ${target} PROPERTY GENERATED ON)
    target_sources(${target} PRIVATE ${stem}_shader.c)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
endfunction()
