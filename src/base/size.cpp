#include "holm/size.hpp"

namespace holm {

std::string to_string(Size size) {
  std::string text = std::to_string(size.width);
  for (const int length : {size.height, size.depth}) {
    if (length != 0) {
      text += 'x' + std::to_string(length);
    }
  }
  return text;
}

}  // namespace holm
