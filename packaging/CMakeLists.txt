# What `cmake --install` puts in place, and the Debian package of that. The program itself holds all
# that it needs at run time.
include(GNUInstallDirs)

set(MOONCUBE_ZSH_DIR ${CMAKE_INSTALL_DATADIR}/zsh/site-functions
    CACHE STRING "Where zsh looks for completions, under the prefix")

configure_file(mooncube.1.in mooncube.1 @ONLY)
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/mooncube.1)
execute_process(COMMAND gzip -9 --no-name --keep --force ${man_page} COMMAND_ERROR_IS_FATAL ANY)

# A program with the player holds all that a page does, so it has a page's notices too.
configure_file(copyright copyright COPYONLY)
if(MOONCUBE_PAGE_PARTS)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${MOONCUBE_PAGE_PARTS}/notices.html)
  file(READ ${MOONCUBE_PAGE_PARTS}/notices.html notices)
  string(REGEX REPLACE "</?script[^>]*>" "\n" notices "${notices}")
  file(APPEND ${CMAKE_CURRENT_BINARY_DIR}/copyright "${notices}")
endif()

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(TARGETS mooncube)
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES mooncube.bash RENAME mooncube DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES mooncube.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES mooncube.zsh RENAME _mooncube DESTINATION ${MOONCUBE_ZSH_DIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright ../CHANGELOG.md TYPE DOC)
install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC PATTERN tools EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_PACKAGE_CONTACT "Mooncube maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Lua-scriptable 3D scene sandbox")
set(CPACK_PACKAGE_DESCRIPTION [[
Mooncube shows the scene that a Lua script describes, and follows each save
of the script, its pictures, models and shaders. It also renders pictures and
video with no display, and exports a scene as one web page or as glTF.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL loads these at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgles2, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, fonts-noto-core, fonts-symbola")
include(CPack)
