# The program for Linux.

# Between them, these and platform/common implement the headers in platform/.
# Only the window needs the second.
add_layer(platform/posix PUBLIC common PRIVATE Threads::Threads)
add_layer(platform/sdl PUBLIC posix PRIVATE PkgConfig::sdl2 PkgConfig::x11)
add_layer(platform/typesetter PUBLIC base PRIVATE stb PkgConfig::text)
include(platform/translator/desktop.cmake)
add_library(platform ALIAS posix)
target_compile_definitions(posix PRIVATE _GNU_SOURCE)
# What is common calls on the platform in turn.
target_link_libraries(common INTERFACE posix)

target_link_libraries(asset PRIVATE PkgConfig::libmpg123 PkgConfig::sndfile)
target_link_libraries(audio PRIVATE PkgConfig::openal PkgConfig::alsa)

add_layer(export PUBLIC runtime PRIVATE PkgConfig::zlib)
target_link_libraries(app PUBLIC export)

add_executable(mooncube app/main.c)
target_link_libraries(mooncube app sdl)
set_target_properties(mooncube PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
