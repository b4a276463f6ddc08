#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "formats/files.hpp"

namespace holm::workbench {

/// Serves the page in `share` on loopback until `stop` is set, and confines the process's reading
/// to `folder` and the examples. `ready` gets the address, with its token. Port 0 is any that is
/// free. Throws `Error` if it cannot listen.
void serve(const Path& folder, const Path& share, int port, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& ready);

}  // namespace holm::workbench
