cmake_minimum_required(VERSION 3.21)
project(mooncube VERSION 0.1.0 DESCRIPTION "A Lua-scriptable 3D scene sandbox" LANGUAGES C)

set(MOONCUBE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Werror -fno-math-errno)
# Lua and malloc align less strictly than cglm would otherwise assume.
add_compile_definitions(_GNU_SOURCE CGLM_ALL_UNALIGNED MOONCUBE_VERSION="${PROJECT_VERSION}")
if(MOONCUBE_SANITIZE)
  add_compile_options(-fsanitize=${MOONCUBE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOONCUBE_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
foreach(package assimp cglm libexif libxxhash lua5.4 sdl2 stb x11)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()

add_subdirectory(src)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
