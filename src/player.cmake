# The program for the browser: player.js and player.wasm, which web/build.js puts into a page.

add_layer(platform/web PUBLIC common)
target_link_libraries(common INTERFACE web)
add_library(platform ALIAS web)
add_library(typesetter ALIAS web)
add_library(translator ALIAS web)
include(platform/translator/module.cmake)

add_executable(player app/web/player.c)
target_link_libraries(player app)
# At -O3 or -Os, Emscripten would rename what web/player/ imports and exports.
# Only the linker proper knows that what the page supplies is not missing.
target_link_options(player PRIVATE -O2 -g0 --no-entry
  -sLLD_REPORT_UNDEFINED -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=GL
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB -sINITIAL_MEMORY=24MB)
set_target_properties(player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
