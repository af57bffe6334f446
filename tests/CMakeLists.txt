find_package(Catch2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(parisians_tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(parisians_tests PRIVATE parisians_cli Catch2::Catch2)
set_source_files_properties(unit/signs_test.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src/bake)
set_source_files_properties(unit/paper_test.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src/cli)
set_source_files_properties(unit/files.cpp PROPERTIES COMPILE_DEFINITIONS PARISIANS_CHECKOUT="${PROJECT_SOURCE_DIR}")
# Catch2's macros take several times as long to optimise as these tests take to run.
target_compile_options(parisians_tests PRIVATE -O0)
# But this one watches a whole day of traffic.
set_source_files_properties(unit/road_watch.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
parisians_precompile(parisians_tests ${CMAKE_CURRENT_SOURCE_DIR}/unit/catch.hpp)
set_source_files_properties(unit/main.cpp unit/road_watch.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Only clang links this; see the fuzz stage of scripts/soak. The readers in cli and paint are built into it, which spares
# building the rest of those modules.
add_executable(parisians_fuzz EXCLUDE_FROM_ALL fuzz/fuzz.cpp ../src/cli/download/replies.cpp ../src/cli/known_places.cpp
                                               ../src/cli/images/map_file.cpp ../src/paint/theme.cpp
                                               ../src/paint/raster/blending.cpp
                                               ../src/cli/languages.cpp ../src/cli/remote/backup.cpp
                                               ../src/cli/remote/phones.cpp ../src/cli/remote/setting_changes.cpp)
set_target_properties(parisians_fuzz PROPERTIES UNITY_BUILD OFF)
target_include_directories(parisians_fuzz PRIVATE ../include ../src/cli ../src/bake)
target_link_libraries(parisians_fuzz PRIVATE parisians_bake parisians_net parisians_config PkgConfig::fmt
                                             PkgConfig::glib ${gettextpo})
target_link_options(parisians_fuzz PRIVATE -fsanitize=fuzzer)
