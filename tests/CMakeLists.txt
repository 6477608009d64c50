pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_compile_definitions(_GNU_SOURCE)

# The programs that need neither SDL nor OpenGL, for `./dev 32bit`.
add_custom_target(windowless_tests)

# Each unit/LAYER/NAME_test.c is a program. The folder's other files support all of them.
foreach(layer base math input glsl edit scene physics platform asset audio render hud script runtime app)
  file(GLOB tests CONFIGURE_DEPENDS unit/${layer}/*_test.c)
  file(GLOB support CONFIGURE_DEPENDS unit/${layer}/*.c)
  list(FILTER support EXCLUDE REGEX "_test\\.c$")
  if(layer MATCHES "runtime|app")
    list(APPEND support unit/platform/scratch.c)
  endif()
  add_library(${layer}_support OBJECT unit/unit.h ${support})
  set_target_properties(${layer}_support PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${layer}_support PUBLIC unit)
  target_compile_definitions(${layer}_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  target_link_libraries(${layer}_support ${layer} PkgConfig::cmocka)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_executable(${layer}_${name} ${test})
    target_link_libraries(${layer}_${name} ${layer}_support)
    add_test(NAME unit/${layer}/${name} COMMAND ${layer}_${name})
    if(name MATCHES "^(events|gamepads|window)_test$")
      target_link_libraries(${layer}_${name} sdl PkgConfig::sdl2)
    elseif(NOT layer MATCHES "render|app")
      add_dependencies(windowless_tests ${layer}_${name})
      set_property(TEST unit/${layer}/${name} PROPERTY LABELS windowless)
    endif()
  endforeach()
endforeach()
target_sources(app_support PRIVATE keep_libraries.c)
target_link_libraries(app_support glad sdl PkgConfig::sdl2)
# See unit/app/heap.h.
target_link_options(app_support INTERFACE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
target_link_libraries(platform_typesetter_test typesetter)
target_link_libraries(script_standard_library_test PkgConfig::lua)
target_link_libraries(script_animate_threads_test platform)

# Debian's own Python, since another on the PATH would not see Debian's packages.
set(MOONCUBE_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that runs the tests")
add_test(NAME layers COMMAND ${MOONCUBE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

if(MOONCUBE_SANITIZE)
  target_sources(mooncube PRIVATE keep_libraries.c)
  target_sources(platform_window_test PRIVATE keep_libraries.c)
  target_sources(platform_gamepads_test PRIVATE keep_libraries.c)
endif()
if(MOONCUBE_SANITIZE MATCHES address)
  foreach(target mooncube runtime_support app_support)
    target_sources(${target} PRIVATE refuse_fork.c)
  endforeach()
endif()

# Each api/NAME_test.lua is a scene that checks itself with expect.lua.
file(GLOB tests CONFIGURE_DEPENDS api/*_test.lua)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  if(name MATCHES "_motion_test$") # see motion.lua
    add_test(NAME api/${name} COMMAND mooncube check ${test} --time 10 --timeout 120)
    set_tests_properties(api/${name} PROPERTIES PASS_REGULAR_EXPRESSION "all passed"
                         FAIL_REGULAR_EXPRESSION "Sanitizer")
  else()
    add_test(NAME api/${name} COMMAND mooncube check ${test} --timeout 120)
  endif()
endforeach()

# Each system/SUBJECT/test_NAME.py drives the real program. See system/harness.py.
set(system_settings MOONCUBE=$<TARGET_FILE:mooncube>
    PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/system MOONCUBE_TRANSLATOR=$<NOT:$<TARGET_EXISTS:no_translator>>)
file(GLOB tests CONFIGURE_DEPENDS system/*/test_*.py)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  add_test(NAME system/${name} COMMAND ${MOONCUBE_PYTHON} -B ${test})
  set_property(TEST system/${name} PROPERTY ENVIRONMENT ${system_settings})
endforeach()

# Each web/tests/NAME.test.js drives exported pages, in which a sanitizer has nothing to see.
if(MOONCUBE_PAGE_PARTS AND NOT MOONCUBE_SANITIZE)
  file(GLOB tests CONFIGURE_DEPENDS ../web/tests/*.test.js)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_test(NAME web/${name} COMMAND node --test ${test})
    set_property(TEST web/${name} PROPERTY ENVIRONMENT MOONCUBE=$<TARGET_FILE:mooncube>
                 MOONCUBE_PLAYGROUND=${PROJECT_BINARY_DIR}/playground.html)
  endforeach()
endif()

# Reloads again as in a browser, with neither threads nor signals. See platform/job.h.
foreach(name app_editing_test runtime_rewind_test runtime_rewind_exact_test app_saves_test app_reloads_test app_carry_over_test app_out_of_memory_test)
  add_test(NAME no_threads/${name} COMMAND ${name})
  set_property(TEST no_threads/${name} PROPERTY ENVIRONMENT MOONCUBE_NO_THREADS=1)
endforeach()
foreach(name test_reload test_reload_saves test_values)
  add_test(NAME no_threads/${name} COMMAND ${MOONCUBE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/system/live/${name}.py)
  set_property(TEST no_threads/${name} PROPERTY ENVIRONMENT MOONCUBE_NO_THREADS=1 ${system_settings})
endforeach()

add_executable(rewind_bench EXCLUDE_FROM_ALL bench/rewind.c)
target_link_libraries(rewind_bench runtime_support)
pkg_check_modules(bullet_in_floats REQUIRED IMPORTED_TARGET bullet)
add_executable(bare_bullet EXCLUDE_FROM_ALL bench/bare_bullet.cpp)
target_link_libraries(bare_bullet PkgConfig::bullet_in_floats)

if(MOONCUBE_SANITIZE) # these only run others again, and take long
  set_tests_properties(system/test_opengl_es no_threads/test_reload no_threads/test_reload_saves
                       no_threads/test_values PROPERTIES DISABLED ON)
endif()

# The long ones start first, so that no core is idle at the end.
get_directory_property(tests TESTS)
list(FILTER tests INCLUDE REGEX "^(web|system)/")
set_tests_properties(${tests} PROPERTIES COST 1)

add_subdirectory(fuzz)
