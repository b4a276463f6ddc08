# One library a folder. Each may use only those above it.

# holm::core needs the headers of Highway, xxHash and utfcpp, and links none.
find_path(HOLM_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_path(HOLM_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(HOLM_UTFCPP_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(holm_headers INTERFACE)
target_include_directories(holm_headers SYSTEM INTERFACE
  ${HOLM_HIGHWAY_INCLUDE} ${HOLM_XXHASH_INCLUDE} ${HOLM_UTFCPP_INCLUDE})
# The targets that base/dispatch.hpp chooses from, and the features that it checks for.
target_compile_definitions(holm_headers INTERFACE HWY_DISABLE_PCLMUL_AES HWY_DISABLE_F16C
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

holm_folder(base LIBRARIES holm_headers Threads::Threads)
holm_folder(params USES base)
holm_folder(grid USES base)
holm_folder(field USES grid LIBRARIES holm_headers)
holm_folder(mesh USES grid)
holm_folder(rules USES base)
holm_folder(solver USES grid params rules LIBRARIES holm_headers)
holm_folder(surface USES grid mesh)
holm_folder(tileset USES field params rules surface LIBRARIES holm_headers)
holm_folder(kit USES mesh solver tileset)
holm_folder(constraints USES solver)
holm_folder(tiles USES constraints tileset)
holm_folder(design USES mesh tiles)
holm_folder(island USES kit tiles)
holm_folder(doctor USES kit tiles)
holm_folder(automata USES field params LIBRARIES holm_headers)
holm_folder(cave USES automata mesh LIBRARIES holm_headers)
holm_folder(terrain USES field mesh params LIBRARIES holm_headers)
holm_folder(scatter USES field params LIBRARIES holm_headers)
holm_folder(stream USES params)
holm_folder(endless USES design stream)
holm_folder(forest USES field mesh stream LIBRARIES holm_headers)
holm_folder(pipeline USES scatter terrain tileset)
holm_folder(verify USES tileset)

add_library(holm_core INTERFACE)
target_link_libraries(holm_core INTERFACE holm_island holm_cave holm_design holm_doctor holm_forest
  holm_endless holm_pipeline holm_scatter holm_terrain holm_verify)
add_library(holm::core ALIAS holm_core)

if(NOT HOLM_IO)
  return()
endif()

find_package(assimp 5 REQUIRED GLOBAL)
find_library(HOLM_TURBOJPEG turbojpeg REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(HOLM_TINYEXR tinyexr REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_library(HOLM_ZSTD zstd REQUIRED)

holm_folder(scene_picture USES mesh)
holm_folder(render USES cave forest island scatter scene_picture terrain)
holm_folder(formats USES doctor pipeline render
  LIBRARIES holm_headers assimp::assimp ${HOLM_TURBOJPEG} GIF::GIF PNG::PNG nlohmann_json::nlohmann_json pugixml::pugixml
            SQLite::SQLite3 ${HOLM_TINYEXR} tomlplusplus::tomlplusplus ZLIB::ZLIB ${HOLM_ZSTD})
holm_embed(holm_formats own_kit_glb island/island.glb)
holm_embed(holm_formats own_kit_toml island/island.toml)
holm_embed(holm_formats own_forest_toml forest/forest.toml)
holm_folder(recipe USES design endless formats verify LIBRARIES pugixml::pugixml
  tomlplusplus::tomlplusplus)
holm_folder(survey USES recipe LIBRARIES SQLite::SQLite3)
target_compile_definitions(holm_survey PRIVATE HOLM_VERSION="${PROJECT_VERSION}")

find_package(PkgConfig REQUIRED)
pkg_check_modules(HOLM_HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
holm_folder(workbench USES recipe
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::HOLM_HTTPLIB tomlplusplus::tomlplusplus)

add_library(holm_io INTERFACE)
target_link_libraries(holm_io INTERFACE holm_core holm_survey)
add_library(holm::io ALIAS holm_io)
