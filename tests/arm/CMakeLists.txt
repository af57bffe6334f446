find_package(Catch2 REQUIRED)

# The unit tests that include nothing beyond the simulation, so that a new one joins without being named here.
file(GLOB candidates CONFIGURE_DEPENDS ../unit/*.cpp)
foreach(file IN LISTS candidates)
  file(STRINGS ${file} others REGEX "^#include \"")
  list(FILTER others EXCLUDE REGEX "\"(parisians/(base|geo|config|messages|city|people|sim)/|(catch|drawn_city|files)\\.hpp)")
  if(NOT others)
    list(APPEND sources ${file})
  endif()
endforeach()
add_executable(parisians_tests ${sources})
target_link_libraries(parisians_tests PRIVATE parisians_sim Catch2::Catch2)
set_source_files_properties(../unit/files.cpp PROPERTIES COMPILE_DEFINITIONS PARISIANS_CHECKOUT="${PROJECT_SOURCE_DIR}")
set_source_files_properties(../unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(parisians_tests PRIVATE -O0)

add_executable(parisians_life life.cpp)
target_link_libraries(parisians_life PRIVATE parisians_sim)
