set(MOONCUBE_PAGE_PARTS "" CACHE PATH "The parts of an exported page, which ./dev web builds")

# Defines EMBEDDED_FILES (see base/embedded.h) in `target`.
function(embed_files target)
  set(root ${PROJECT_SOURCE_DIR})
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root}
    ${root}/assets/* ${root}/scripts/* ${root}/shaders/* ${root}/src/script/lua/*)
  list(FILTER names EXCLUDE REGEX "\\.(md|py)$|~$|/\\.")
  set(fonts fonts/DejaVuSans.ttf fonts/DejaVuSansMono.ttf)
  list(APPEND names ${fonts})
  if(MOONCUBE_PAGE_PARTS)
    file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${MOONCUBE_PAGE_PARTS} ${MOONCUBE_PAGE_PARTS}/*.html)
    list(TRANSFORM parts PREPEND page/)
    list(APPEND names ${parts})
  endif()
  if(EMSCRIPTEN) # the page has the fonts and the scene
    list(FILTER names EXCLUDE REGEX "^(fonts|scripts|src/script/lua/(stubs|starter))/")
  endif()
  list(SORT names)

  foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
    set(path ${root}/${name})
    if(name IN_LIST fonts)
      cmake_path(GET name FILENAME font)
      find_file(${symbol} ${font} REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
        PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu-sans-mono-fonts dejavu truetype TTF)
      set(path ${${symbol}})
    elseif(name MATCHES "^page/(.*)")
      set(path ${MOONCUBE_PAGE_PARTS}/${CMAKE_MATCH_1})
    endif()
    list(APPEND paths ${path})
    string(APPEND contents "EMBED(${symbol}, \"${path}\")\n")
    string(APPEND entries "  {\"${name}\", ${symbol}, ${symbol}_end},\n")
  endforeach()

  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.c)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "base/embedded.h"

#ifdef __wasm__
#define EMBED(symbol, path) \
  __asm__(".section .rodata." #symbol ",\"\",@\n" #symbol ": .incbin \"" path "\"\n" \
          #symbol "_end: .int8 0\n" \
          ".size " #symbol ", " #symbol "_end - " #symbol "\n.size " #symbol "_end, 1"); \
  extern const char symbol[], symbol##_end[];
#else
#define EMBED(symbol, path) \
  __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" path "\"\n" \
          #symbol "_end: .byte 0\n.popsection"); \
  extern const char symbol[], symbol##_end[];
#endif

@contents@
const Embedded EMBEDDED_FILES[] = {
@entries@  {0},
};
]])
  set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE ${output})
endfunction()
