if(UNIX)
  add_executable(holm_bench cases.cpp cubes.cpp endless.cpp forest.cpp grids.cpp land.cpp main.cpp
    peers.cpp table.cpp)
  target_link_libraries(holm_bench PRIVATE holm_test_support)
endif()
