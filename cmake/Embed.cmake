# cmake -DINPUT=file -DOUTPUT=file.cpp -DFUNCTION=name -P Embed.cmake
# Writes a function that returns the file's bytes.

file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace holm {
std::string_view ${FUNCTION}() {
  static const unsigned char kBytes[] = {${bytes}};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes};
}
}
")
