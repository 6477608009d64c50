# Builds the libraries for the browser, under the names that libraries.cmake gives them.
set(MOONCUBE_SOURCES "" CACHE PATH "Holds the sources of the libraries, as ./dev web unpacks them")

# WebAssembly's own exceptions cost nothing until one is thrown, and unlike JavaScript's they let
# the program be suspended.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions> $<$<COMPILE_LANGUAGE:C>:-sSUPPORT_LONGJMP=wasm>)
add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)

# The system's headers that are whole libraries, without its others.
set(headers ${CMAKE_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers}/draco)
foreach(name cglm nlohmann stb/stb_image.h stb/stb_image_write.h tiny_gltf.h tiny_obj_loader.h xxhash.h)
  cmake_path(GET name FILENAME link)
  file(CREATE_LINK /usr/include/${name} ${headers}/${link} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers})
foreach(name PkgConfig::cglm nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()

# add_source_library(ALIAS FILES pattern... [EXCEPT regex] [INCLUDE folder...] [OPTIONS option...])
function(add_source_library alias)
  cmake_parse_arguments(given "" EXCEPT "FILES;INCLUDE;OPTIONS" ${ARGN})
  string(MAKE_C_IDENTIFIER ${alias}_library name)
  file(GLOB_RECURSE files ${given_FILES})
  if(given_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${given_EXCEPT})
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${given_INCLUDE})
  target_compile_options(${name} PRIVATE -w ${given_OPTIONS})
  add_library(${alias} ALIAS ${name})
endfunction()

# add_header_library(ALIAS FILE TEXT [OPTION...]): FILE is made, to compile a header's code.
function(add_header_library alias name text)
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/${name} CONTENT "${text}\n")
  add_source_library(${alias} FILES ${CMAKE_BINARY_DIR}/${name} OPTIONS ${ARGN})
endfunction()

add_header_library(PkgConfig::libxxhash xxhash.c "#include <xxhash.h>"
  -DXXH_STATIC_LINKING_ONLY -DXXH_IMPLEMENTATION)
add_header_library(stb stb.c "#include <stb_image.h>\n#include <stb_image_write.h>"
  -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -DSTBI_NO_STDIO)
add_header_library(PkgConfig::tinyobjloader tinyobjloader.cpp "#include <tiny_obj_loader.h>"
  -DTINYOBJLOADER_IMPLEMENTATION -Oz)
add_header_library(PkgConfig::tinygltf tinygltf.cpp "#include <nlohmann/json.hpp>\n#include <tiny_gltf.h>"
  -DTINYGLTF_IMPLEMENTATION -DTINYGLTF_NO_INCLUDE_JSON -Oz)

set(folder ${MOONCUBE_SOURCES}/lua5.4/src)
file(CONFIGURE OUTPUT ${headers}/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
add_source_library(PkgConfig::lua FILES ${folder}/*.c EXCEPT "/luac?\\.c$" INCLUDE ${folder}
  OPTIONS -DLUA_COMPAT_5_3) # as Debian's

set(folder ${MOONCUBE_SOURCES}/libwebp)
add_source_library(PkgConfig::libwebpdemux
  FILES ${folder}/src/dec/*.c ${folder}/src/demux/*.c ${folder}/src/dsp/*.c ${folder}/src/utils/*.c
  EXCEPT "(enc|cost|ssim|writer|mips|msa|neon|sse)[^/]*$" INCLUDE ${folder} ${folder}/src OPTIONS -Os)

set(folder ${MOONCUBE_SOURCES}/kissfft)
add_source_library(PkgConfig::kissfft-float FILES ${folder}/kiss_fft.c ${folder}/kiss_fftr.c
  INCLUDE ${folder} OPTIONS -DNDEBUG)

set(folder ${MOONCUBE_SOURCES}/meshoptimizer/src)
add_source_library(meshoptimizer::meshoptimizer FILES ${folder}/*codec.cpp ${folder}/vertexfilter.cpp
  INCLUDE ${folder} OPTIONS -Os)

# Only its decoders, as one file, which compiles several times faster.
set(folder ${MOONCUBE_SOURCES}/draco/src)
file(STRINGS /usr/include/draco/draco_features.h features REGEX "_SUPPORTED$")
list(FILTER features EXCLUDE REGEX "TRANSCODER")
list(JOIN features "\n" features)
file(CONFIGURE OUTPUT ${headers}/draco/draco_features.h CONTENT "${features}\n")
set(parts attributes compression core mesh metadata point_cloud)
list(TRANSFORM parts REPLACE ".+" "${folder}/draco/\\0/*.cc")
add_source_library(PkgConfig::draco FILES ${parts} INCLUDE ${folder} OPTIONS -Oz
  EXCEPT "(test|encod|builder|cleanup|equivalent|stripifier|timer|shannon)[^/]*$")
set_target_properties(PkgConfig__draco_library PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# As Bullet's own unity builds, less all that would only be compiled to be thrown away.
set(folder ${MOONCUBE_SOURCES}/bullet/src)
set(parts BulletCollision/BroadphaseCollision BulletCollision/CollisionDispatch
  BulletCollision/CollisionShapes BulletCollision/NarrowPhaseCollision
  BulletDynamics/ConstraintSolver BulletDynamics/Dynamics)
list(TRANSFORM parts REPLACE ".+" "${folder}/\\0/*.cpp")
foreach(name AlignedAllocator ConvexHullComputer GeometryUtil Quickprof Threads Vector3)
  list(APPEND parts ${folder}/LinearMath/bt${name}.cpp)
endforeach()
add_source_library(PkgConfig::bullet FILES ${parts} INCLUDE ${folder} OPTIONS -Os -fno-exceptions
  EXCEPT "(Mt|2d[A-Za-z0-9]*|Importer|Ghost[A-Za-z]*|Heightfield[A-Za-z]*|Batched[A-Za-z]*|NNCG[A-Za-z]*|Simple(Broadphase|DynamicsWorld)|AxisSweep3)\\.cpp$")
target_compile_definitions(PkgConfig__bullet_library PUBLIC BT_USE_DOUBLE_PRECISION)
set_target_properties(PkgConfig__bullet_library PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
