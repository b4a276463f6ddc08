find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(holm ${sources})
target_link_libraries(holm PRIVATE holm::io holm_settings CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(holm PRIVATE HOLM_VERSION="${PROJECT_VERSION}")
set_target_properties(holm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
install(TARGETS holm)
