# Finds the libraries, under the names that the Linux distributions give them.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
foreach(package cglm draco libwebpdemux libxxhash tinygltf tinyobjloader x11 zlib)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
foreach(package alsa kissfft-float libmpg123 openal sndfile)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
# In floats, contacts on a large floor are unsteady.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
endif()

# The first to follow a drag out of the window, and to take a hint for its video driver.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.22)

# The first HarfBuzz to give the outlines of glyphs.
pkg_check_modules(text REQUIRED IMPORTED_TARGET harfbuzz>=4.0 icu-uc fontconfig)

pkg_search_module(lua REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua)
if(NOT lua_VERSION MATCHES "^5\\.4(\\.|$)")
  unset(lua_FOUND CACHE) # so that the next run looks again
  message(FATAL_ERROR "Mooncube needs Lua 5.4, and pkg-config found ${lua_VERSION}")
endif()

# Debian builds stb as a library, and so can mend it in place. Others have only its headers.
pkg_check_modules(stb QUIET IMPORTED_TARGET stb)
if(stb_FOUND)
  add_library(stb INTERFACE)
  target_link_libraries(stb INTERFACE PkgConfig::stb)
else()
  find_path(STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
]])
  add_library(stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
  target_include_directories(stb SYSTEM PUBLIC ${STB_FOLDER})
  target_compile_options(stb PRIVATE -w -fno-sanitize=undefined)
  target_link_libraries(stb PRIVATE m)
endif()
