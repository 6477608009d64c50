# Defines `translator`, the library that implements platform/translator.h on the desktop.
option(MOONCUBE_TRANSLATOR "Translate shaders for OpenGL ES, as a build with the player always does" OFF)
if(NOT MOONCUBE_TRANSLATOR AND NOT MOONCUBE_PAGE_PARTS)
  add_layer(platform/no_translator PUBLIC base)
  add_library(translator ALIAS no_translator)
  return()
endif()

add_layer(platform/translator PUBLIC base)
target_compile_options(translator PRIVATE -O1 -g1) # the libraries do the work
target_compile_options(translator PRIVATE -fno-sanitize=vptr) # glslang has no type information
find_path(SPIRV_CROSS_FOLDER spirv_glsl.hpp PATH_SUFFIXES spirv_cross REQUIRED)
target_include_directories(translator SYSTEM PRIVATE ${SPIRV_CROSS_FOLDER})
# These are static, so a start has no more libraries to load.
foreach(name spirv-cross-glsl spirv-cross-core SPIRV glslang
        glslang-default-resource-limits MachineIndependent GenericCodeGen OGLCompiler OSDependent)
  find_library(${name}_library ${name} REQUIRED)
  target_link_libraries(translator PRIVATE ${${name}_library})
endforeach()
