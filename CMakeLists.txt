cmake_minimum_required(VERSION 3.22)
project(parisians VERSION 0.4.0 DESCRIPTION "A living map of Paris to hang on a wall" LANGUAGES CXX)

option(PARISIANS_STRICT "Treat warnings as errors" OFF)
option(PARISIANS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PARISIANS_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(PARISIANS_TESTS "Offer the unit tests as the target parisians_tests" OFF)
option(PARISIANS_SIM_ONLY "Build only the simulation and its tests, as scripts/cross-test does" OFF)
set(PARISIANS_UNITY_BATCH 6 CACHE STRING "How many files of a target are compiled as one; 0 for all")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Six files at a time halves a build. Private names must therefore differ within a module, and within the tests.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE ${PARISIANS_UNITY_BATCH})

# Fused multiply-adds round differently from one processor to the next, and one seed must give one life on all.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wno-psabi -Wno-missing-field-initializers)
add_compile_definitions(_FILE_OFFSET_BITS=64)
if(PARISIANS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS PARISIANS_CHECKS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PARISIANS_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_compile_definitions(PARISIANS_CHECKS)
  add_link_options(-fsanitize=thread)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(fmt REQUIRED IMPORTED_TARGET fmt)
pkg_check_modules(eigen REQUIRED IMPORTED_TARGET eigen3)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

# Most of the time of a build would go into reading the standard library.
function(parisians_precompile target)
  set(headers algorithm array cmath condition_variable deque filesystem functional map memory mutex optional set span
              stdexcept string thread unordered_map variant vector ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

# A module sees its own headers and those of the modules that it uses, and no others: each gets an include folder
# that holds one link, so that an include against the architecture does not compile.
function(parisians_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;LIBRARIES;PUBLIC_LIBRARIES")
  set(headers ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${headers}/parisians)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/parisians/${name} ${headers}/parisians/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM module_USES PREPEND parisians_)
  add_library(parisians_${name} STATIC ${sources})
  target_include_directories(parisians_${name} PUBLIC ${headers} PRIVATE src/${name})
  target_link_libraries(parisians_${name} PUBLIC ${module_USES} ${module_PUBLIC_LIBRARIES} PRIVATE ${module_LIBRARIES})
  if(PARISIANS_STRICT)
    target_compile_options(parisians_${name} PRIVATE -Werror -Wpedantic -Wshadow -Wfloat-conversion -Wold-style-cast
                                                     -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough)
  endif()
endfunction()

set(json nlohmann_json::nlohmann_json)
parisians_module(base LIBRARIES PkgConfig::glib Threads::Threads)
parisians_module(geo USES base)
parisians_module(platform USES base LIBRARIES PkgConfig::fmt PkgConfig::glib Threads::Threads)
parisians_module(config USES geo platform LIBRARIES ${json} PkgConfig::fmt PkgConfig::glib)
parisians_module(messages USES geo)
parisians_module(city USES geo platform LIBRARIES ${json} PkgConfig::fmt PkgConfig::deflate Threads::Threads)
parisians_module(people USES city config LIBRARIES PkgConfig::fmt)
parisians_module(sim USES city people messages LIBRARIES PkgConfig::highway PkgConfig::eigen)
# Highway includes these files in themselves.
set_source_files_properties(src/sim/walkers/look.cpp src/sim/walkers/collisions.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Packing pairs of coordinates into vectors costs more than it saves, in moves and in loads that wait for stores.
target_compile_options(parisians_city PRIVATE -fno-tree-slp-vectorize)
target_compile_options(parisians_people PRIVATE -fno-tree-slp-vectorize)
target_compile_options(parisians_sim PRIVATE -fno-tree-slp-vectorize)
# A start plans every household's day, through many small functions that are worth inlining across files.
set_target_properties(parisians_people PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(parisians_people PRIVATE $<$<CONFIG:Release>:-O3>)
# The router keeps private types in its hidden state, which GCC takes for a mistake once the file is included by another.
target_compile_options(parisians_sim PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
set_source_files_properties(src/platform/folders.cpp PROPERTIES COMPILE_DEFINITIONS PARISIANS_CHECKOUT="${PROJECT_SOURCE_DIR}")
if(PARISIANS_SIM_ONLY)
  add_subdirectory(tests/arm)
  return()
endif()

find_package(CLI11 REQUIRED)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangocairo fontconfig)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2 SDL2_image)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.85)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
pkg_check_modules(mosquitto REQUIRED IMPORTED_TARGET libmosquitto>=2)
pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
find_library(gettextpo gettextpo REQUIRED)
find_package(BZip2 REQUIRED)
# Newer expats deprecate XML_GetCurrentLineNumber for a 64-bit form, which Debian 12's lacks.
include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::expat)
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_symbol_exists(XML_GetCurrentLineNumber64 expat.h PARISIANS_EXPAT_HAS_LINE_64)
if(NOT PARISIANS_EXPAT_HAS_LINE_64)
  target_compile_definitions(PkgConfig::expat INTERFACE XML_GetCurrentLineNumber64=XML_GetCurrentLineNumber)
endif()

parisians_module(engine USES sim LIBRARIES PkgConfig::fmt Threads::Threads)
parisians_module(bake USES city LIBRARIES ${json} PkgConfig::fmt PkgConfig::cairo PkgConfig::zlib BZip2::BZip2
                 PkgConfig::expat PkgConfig::clipper PkgConfig::png PkgConfig::stb)
parisians_module(paint USES city config LIBRARIES ${json} PkgConfig::fmt PkgConfig::pango PkgConfig::qrencode)
parisians_module(view USES paint people messages LIBRARIES PkgConfig::fmt PUBLIC_LIBRARIES PkgConfig::sdl)
parisians_module(net USES messages config LIBRARIES ${json} PkgConfig::fmt PkgConfig::expat PkgConfig::curl
                 PkgConfig::glib PkgConfig::pugixml PkgConfig::microhttpd PkgConfig::mosquitto Threads::Threads)
parisians_module(kiosk USES view LIBRARIES PkgConfig::fmt PkgConfig::systemd)
parisians_module(cli USES bake engine kiosk net LIBRARIES ${json} PkgConfig::fmt CLI11::CLI11 PkgConfig::png
                 PkgConfig::glib ${gettextpo})

# The painter's loops over pixels are written for the compiler to vectorise.
target_compile_options(parisians_paint PRIVATE $<$<CONFIG:Release>:-O3> -fno-trapping-math)
# GCC 12 crashes on a header that was precompiled at another level of optimisation.
set_source_files_properties(src/view/render/software_canvas.cpp src/view/actors/crowd_glow.cpp src/bake/images/paving.cpp
                            src/bake/images/masks.cpp src/bake/images/islands.cpp src/bake/ground/patch.cpp
                            src/bake/ground/patch_levels.cpp src/bake/walkways/tile.cpp src/city/ground_writer.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
foreach(module city sim engine bake paint view)
  parisians_precompile(parisians_${module})
endforeach()
parisians_precompile(parisians_config fmt/core.h nlohmann/json.hpp)
parisians_precompile(parisians_cli fmt/core.h nlohmann/json.hpp)
# These two do little but read, check and hand on, and the libraries that they use for it are slow to optimise.
target_compile_options(parisians_config PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(parisians_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(src/cli/bench/routes.cpp src/cli/images/export.cpp src/cli/images/png_file.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
foreach(module net cli)
  target_compile_definitions(parisians_${module} PRIVATE PARISIANS_VERSION="${PROJECT_VERSION}")
endforeach()

add_executable(parisians src/cli/main.cpp)
target_link_libraries(parisians PRIVATE parisians_cli)
include(packaging/install.cmake)

if(PARISIANS_TESTS)
  add_subdirectory(tests)
endif()
