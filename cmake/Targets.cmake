# Compiler settings, and the function that makes each folder of src/ a library.

add_library(holm_settings INTERFACE)
target_compile_features(holm_settings INTERFACE cxx_std_20)
target_include_directories(holm_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(holm_settings INTERFACE fmt::fmt-header-only)
if(MSVC)
  target_compile_options(holm_settings INTERFACE /W3 /fp:precise /utf-8)
else()
  # A fused multiply-add rounds differently, and would change results from one CPU to the next.
  target_compile_options(holm_settings INTERFACE
    -ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
endif()

# holm_folder(NAME [USES folders...] [LIBRARIES third-party targets...])
function(holm_folder name)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(TRANSFORM ARG_USES PREPEND holm_)
  add_library(holm_${name} STATIC ${sources})
  set_target_properties(holm_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden)
  target_compile_features(holm_${name} PUBLIC cxx_std_20)
  target_include_directories(holm_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(holm_${name} PUBLIC ${ARG_USES} PRIVATE holm_settings ${ARG_LIBRARIES})
endfunction()

# Compiles a file of examples/ into the target, as a function that returns its bytes.
function(holm_embed target function file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(input ${PROJECT_SOURCE_DIR}/examples/${file})
  add_custom_command(OUTPUT ${source} DEPENDS ${input} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${source} -DFUNCTION=${function}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  target_sources(${target} PRIVATE ${source})
endfunction()
