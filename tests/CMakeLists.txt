pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Each unit/LAYER/NAME_test.c is a program. The folder's other files support all of them.
foreach(layer base scene platform asset render hud script app)
  file(GLOB tests CONFIGURE_DEPENDS unit/${layer}/*_test.c)
  file(GLOB support CONFIGURE_DEPENDS unit/${layer}/*.c)
  list(FILTER support EXCLUDE REGEX "_test\\.c$")
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_executable(${layer}_${name} ${test} ${support})
    target_include_directories(${layer}_${name} PRIVATE unit)
    target_compile_definitions(${layer}_${name} PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
    target_link_libraries(${layer}_${name} ${layer} PkgConfig::cmocka)
    add_test(NAME unit/${layer}/${name} COMMAND ${layer}_${name})
  endforeach()
endforeach()

# Debian's own Python, since another on the PATH would not see Debian's packages.
set(MOONCUBE_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that runs the tests")
add_test(NAME layers COMMAND ${MOONCUBE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
