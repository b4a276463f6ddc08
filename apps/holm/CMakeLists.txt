find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(holm ${sources})
target_link_libraries(holm PRIVATE holm::io holm_workbench holm_settings CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(holm PRIVATE HOLM_VERSION="${PROJECT_VERSION}")
set_target_properties(holm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
install(TARGETS holm)

# The workbench finds its page and the examples in share/holm, beside the program or its folder.
set(share ${PROJECT_BINARY_DIR}/share/holm)
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/*)
list(FILTER examples EXCLUDE REGEX "^examples/(art|cpp|kit_source)/")
foreach(example IN LISTS examples)
  configure_file(${PROJECT_SOURCE_DIR}/${example} ${share}/${example} COPYONLY)
endforeach()
install(DIRECTORY ${share} DESTINATION share)

set(page ${PROJECT_SOURCE_DIR}/apps/workbench)
if(EXISTS ${page}/node_modules)
  find_program(HOLM_NPM npm REQUIRED)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/*)
  add_custom_command(OUTPUT ${share}/page/index.html WORKING_DIRECTORY ${page} VERBATIM
    DEPENDS ${page_sources} ${page}/index.html ${page}/package-lock.json
    COMMAND ${HOLM_NPM} run --silent build -- --outDir ${share}/page)
  add_custom_target(holm_page DEPENDS ${share}/page/index.html)
  add_dependencies(holm holm_page)
endif()
