include(embed.cmake)

# Without --reproducible, glad fetches the specification from the network.
find_program(GLAD glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3,gles2=3.0 --merge --extensions= --out-path ${glad_dir} c
  VERBATIM)
add_library(glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)

# A library of one folder's code. Only what follows PUBLIC is seen by the layers above.
function(add_layer folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/app/(main\\.c|web/[^/]*)$")
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/(app/cli|audio/openal|asset/sound/desktop)/.*$")
  else()
    list(FILTER sources EXCLUDE REGEX "/(audio|asset/sound)/web/[^/]*$")
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} ${ARGN})
endfunction()

add_layer(base PUBLIC m PkgConfig::libxxhash)
add_layer(math PUBLIC base PkgConfig::cglm)
add_layer(input PUBLIC base)
add_layer(glsl PUBLIC base)
add_layer(edit PUBLIC base)
add_layer(scene PUBLIC math input glsl)
add_layer(asset PUBLIC scene PRIVATE stb PkgConfig::libwebpdemux
          PkgConfig::tinygltf nlohmann_json::nlohmann_json PkgConfig::draco meshoptimizer::meshoptimizer
          PkgConfig::tinyobjloader Threads::Threads)
add_layer(physics PUBLIC scene PRIVATE PkgConfig::bullet)
target_compile_definitions(physics PRIVATE CGLM_USE_ANONYMOUS_STRUCT=1) # in C++ too
add_layer(render PUBLIC scene PRIVATE glad translator)
add_layer(hud PUBLIC scene edit PRIVATE typesetter)
add_layer(script PUBLIC scene physics asset edit PRIVATE PkgConfig::lua)
add_layer(runtime PUBLIC script platform)
add_layer(audio PUBLIC scene PRIVATE platform)
add_layer(app PUBLIC runtime hud render audio)
target_link_libraries(scene PRIVATE PkgConfig::kissfft-float)

add_layer(platform/common PUBLIC input)

# The loops of `animate`, as vector instructions that round just as Lua's own arithmetic does.
set(kernels script/animate/graph/kernels.c)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS
  "-O3;-g1;-fopenmp-simd;-fno-trapping-math;-ffp-contract=off;$<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>;$<$<BOOL:${EMSCRIPTEN}>:-msimd128>")
if(TARGET PkgConfig::sleef)
  foreach(bits 256 512)
    add_library(kernels_${bits} OBJECT ${kernels})
    target_compile_definitions(kernels_${bits} PRIVATE VECTOR_BITS=${bits})
    target_compile_options(kernels_${bits} PRIVATE -mavx2 -mfma -mprefer-vector-width=${bits})
    target_link_libraries(kernels_${bits} PRIVATE base PkgConfig::sleef)
    target_sources(script PRIVATE $<TARGET_OBJECTS:kernels_${bits}>)
  endforeach()
  target_compile_options(kernels_512 PRIVATE -mavx512f -mavx512dq -mavx512vl)
  target_link_libraries(script PRIVATE PkgConfig::sleef)
endif()

# For memmem or strcasestr.
foreach(layer asset glsl hud render script)
  target_compile_definitions(${layer} PRIVATE _GNU_SOURCE)
endforeach()
# The libraries do the work. These take several times as long to compile in full.
file(GLOB_RECURSE library_sides CONFIGURE_DEPENDS asset/*.cpp)
set_source_files_properties(${library_sides} PROPERTIES COMPILE_OPTIONS "-O1;-g1")
set_source_files_properties(physics/bullet/dispatcher.cpp physics/bullet/solver.cpp physics/bullet/world.cpp
  PROPERTIES COMPILE_OPTIONS -O2)
target_include_directories(base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
embed_files(base)

if(EMSCRIPTEN)
  include(player.cmake)
else()
  include(desktop.cmake)
endif()
