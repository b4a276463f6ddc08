#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"
#include "holm/recipe.hpp"

namespace holm {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;

}  // namespace

Player load_player(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  return at_place(path.string(), [&] {
    try {
      const Json file = Json::parse(text);
      if (!file.is_object() || file.value("format", "") != "holm-player") {
        fail("this is not a player that Holm saved.");
      }
      if (file.at("version").get<int>() > kVersion) {
        fail("this is of a newer version than this release of Holm reads.");
      }
      Player player{file.at("win_rate"), file.at("pacing"), file.at("skill"), file.at("doubt"),
                    file.at("levels")};
      check_params(player);
      return player;
    } catch (const Json::exception& error) {
      const std::string_view what = error.what();
      fail("{}.", what.substr(what.find("] ") + 2));
    }
  });
}

void save(const Player& player, const std::filesystem::path& path) {
  check_params(player);
  check_extension(path, names(".json"));
  const Json document{{"format", "holm-player"},     {"version", kVersion},
                      {"win_rate", player.win_rate}, {"pacing", player.pacing},
                      {"skill", player.skill},       {"doubt", player.doubt},
                      {"levels", player.levels}};
  write_file(path, {}, [&](AtomicFile& file) { file.write(document.dump(2) + '\n'); });
}

}  // namespace holm
