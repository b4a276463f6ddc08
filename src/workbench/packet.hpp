#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "holm/image.hpp"

namespace holm::workbench {

using Json = nlohmann::json;

/// An answer to the page: four bytes with the length of its JSON, that, and then arrays, which the
/// JSON refers to as `[offset, bytes]`. Each starts at a multiple of four.
class Packet {
 public:
  template <typename Range>
  Json add(const Range& values) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    const std::size_t offset = arrays_.size();
    arrays_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    arrays_.resize((arrays_.size() + 3) / 4 * 4);
    return {offset, bytes.size()};
  }

  /// Its width, height and pixels; null for an empty one.
  Json add_image(const Image& image) {
    return image.pixels.empty() ? Json()
                                : Json{{"width", image.width},
                                       {"height", image.height},
                                       {"pixels", add(image.pixels)}};
  }

  [[nodiscard]] std::string bytes(const Json& json) const {
    std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto length = static_cast<std::uint32_t>(text.size());
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + text + arrays_;
  }

 private:
  std::string arrays_;
};

}  // namespace holm::workbench
