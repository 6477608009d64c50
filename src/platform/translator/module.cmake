# The translator for the browser: translator.wasm, which web/player/translator.ts runs.

# Each library is compiled as one file, so that its headers are read once.
function(add_translator_library name)
  cmake_parse_arguments(given "" "" "FILES;OPTIONS" ${ARGN})
  add_library(${name} OBJECT ${given_FILES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} SYSTEM PRIVATE ${glslang} ${cross} ${made})
  target_compile_options(${name} PRIVATE -fno-rtti -DENABLE_OPT=0 ${given_OPTIONS})
  target_link_libraries(translator_module ${name})
endfunction()

set(glslang ${MOONCUBE_SOURCES}/glslang)
set(cross ${MOONCUBE_SOURCES}/spirv-cross)
set(made ${CMAKE_CURRENT_BINARY_DIR}/translator_headers)
# glslang wants its version only to print it, and its SPIRV folder is installed within its own.
file(CONFIGURE OUTPUT ${made}/glslang/build_info.h CONTENT [[
#define GLSLANG_VERSION_MAJOR 0
#define GLSLANG_VERSION_MINOR 0
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR ""
]])
file(CREATE_LINK ${glslang}/SPIRV ${made}/glslang/SPIRV SYMBOLIC)

add_executable(translator_module)
set_target_properties(translator_module PROPERTIES
  OUTPUT_NAME translator SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Above -O1, Binaryen would go through it all again.
target_link_options(translator_module PRIVATE -O1 -Wl,--strip-all --no-entry -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=_translator_run_fragment,_translator_run_vertex,_malloc,_free
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=512MB)

file(GLOB_RECURSE files ${glslang}/glslang/MachineIndependent/*.cpp ${glslang}/glslang/GenericCodeGen/*.cpp)
list(FILTER files EXCLUDE REGEX "/(reflection|iomapper|glslang_tab)\\.cpp$")
# The first translation is spent here, and takes much longer without inlining, which Emscripten
# turns off at -Os. The grammar comes last, because of its macros.
add_translator_library(glslang_parser OPTIONS -w -Os -finline-functions FILES ${files}
  ${glslang}/OGLCompilersDLL/InitializeDll.cpp ${glslang}/glslang/OSDependent/Unix/ossource.cpp
  ${glslang}/StandAlone/ResourceLimits.cpp ${glslang}/glslang/MachineIndependent/glslang_tab.cpp)

set(files GlslangToSpv InReadableOrder Logger SpvBuilder SpvPostProcess)
list(TRANSFORM files REPLACE ".+" "${glslang}/SPIRV/\\0.cpp")
add_translator_library(glslang_spirv OPTIONS -w -Oz FILES ${files})

set(files cfg cross cross_parsed_ir glsl parser)
list(TRANSFORM files REPLACE ".+" "${cross}/spirv_\\0.cpp")
add_translator_library(spirv_cross OPTIONS -w -Oz FILES ${files})

file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_translator_library(translator_code OPTIONS -Oz -I${CMAKE_CURRENT_SOURCE_DIR} FILES ${files})

# glslang throws nothing. This must take the place of the setting for all C++.
foreach(name glslang_parser glslang_spirv)
  get_target_property(options ${name} COMPILE_OPTIONS)
  list(TRANSFORM options REPLACE -fwasm-exceptions -fno-exceptions)
  set_target_properties(${name} PROPERTIES COMPILE_OPTIONS "${options}")
endforeach()
