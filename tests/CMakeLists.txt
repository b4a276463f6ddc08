find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_library(HOLM_CADICAL cadical)
find_library(HOLM_RECAST Recast)
find_library(HOLM_DETOUR Detour)
include(GoogleTest)

set(HOLM_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "Public test files. Tests that need them are skipped if this folder is absent")

add_library(holm_test_support STATIC support/plain_solver.cpp)
target_include_directories(holm_test_support PUBLIC .)
target_link_libraries(holm_test_support PUBLIC holm::io holm_settings)
target_compile_definitions(holm_test_support PUBLIC
  HOLM_DATA="${HOLM_DATA}" HOLM_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(holm_tests ${sources})
target_link_libraries(holm_tests PRIVATE holm_test_support GTest::gtest_main assimp::assimp
  nlohmann_json::nlohmann_json)
if(HOLM_CADICAL)
  target_link_libraries(holm_tests PRIVATE ${HOLM_CADICAL})
  target_compile_definitions(holm_tests PRIVATE HOLM_HAS_CADICAL)
endif()
if(HOLM_RECAST AND HOLM_DETOUR)
  target_link_libraries(holm_tests PRIVATE ${HOLM_RECAST} ${HOLM_DETOUR})
  target_compile_definitions(holm_tests PRIVATE HOLM_HAS_RECAST)
endif()
gtest_discover_tests(holm_tests DISCOVERY_MODE PRE_TEST)

# Built only for ThreadSanitizer, which it spares the rest of the library.
add_executable(holm_stream_tests EXCLUDE_FROM_ALL forest/stream_test.cpp)
target_include_directories(holm_stream_tests PRIVATE .)
target_link_libraries(holm_stream_tests PRIVATE holm_forest holm_settings GTest::gtest_main)

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(cli.${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "HOLM=$<TARGET_FILE:holm>;HOLM_DATA=${HOLM_DATA}")
endforeach()

find_program(HOLM_NODE node)
if(HOLM_NODE AND TARGET holm_page)
  foreach(name browser safety)
    add_test(NAME workbench.${name} COMMAND ${HOLM_NODE} --test tests/${name}.test.js
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/apps/workbench)
    set_tests_properties(workbench.${name} PROPERTIES RUN_SERIAL ON
      ENVIRONMENT "HOLM=$<TARGET_FILE:holm>")
  endforeach()
endif()
