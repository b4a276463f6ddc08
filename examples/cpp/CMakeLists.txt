add_executable(holm_example make_map.cpp)
target_link_libraries(holm_example PRIVATE holm::io)
add_test(NAME example COMMAND holm_example ${PROJECT_SOURCE_DIR}/examples/coast/coast.toml map.png)

add_executable(holm_walk walk.cpp)
target_link_libraries(holm_walk PRIVATE holm::io)
add_test(NAME example.walk COMMAND holm_walk 0.2)
