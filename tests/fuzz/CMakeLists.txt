# Each NAME_fuzz.c is a libFuzzer program in the sanitized build. Others only compile it, which
# keeps it in step with the code and in sight of the linter.
add_library(fuzz_host STATIC lua_host.c)
target_compile_definitions(fuzz_host PUBLIC FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fuzz_host PUBLIC app PkgConfig::lua)
add_custom_target(fuzzers)

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
foreach(target IN LISTS targets)
  cmake_path(GET target STEM name)
  if(MOONCUBE_SANITIZE MATCHES fuzzer)
    add_executable(${name} ${target})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${target})
  endif()
  target_link_libraries(${name} fuzz_host)
  add_dependencies(fuzzers ${name})
endforeach()
