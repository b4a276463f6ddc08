#include <csignal>
#include <cstdlib>
#include <iostream>

#include "base/fail.hpp"
#include "signals.hpp"
#include "verbs.hpp"
#include "workbench/server.hpp"

namespace holm::cli {
namespace {

namespace fs = std::filesystem;

struct Fields {
  int port = 0;
  bool open = true;
};

Path share_folder(const Path& called) {
  std::error_code error;
  const Path linked = fs::read_symlink("/proc/self/exe", error);
  const Path folder = fs::weakly_canonical(error ? called : linked).parent_path();
  for (const Path& share : {folder / "share/holm", folder.parent_path() / "share/holm"}) {
    if (fs::exists(share / "page/index.html", error)) {
      return share;
    }
  }
  fail("The workbench's page is not in share/holm beside {}. Build it with ./dev build.",
       folder.string());
}

/// The address has only digits, letters and the marks of a URL, so it is safe in a command.
void open_browser(const std::string& address) {
#if defined(_WIN32)
  const std::string command = R"(start "" ")" + address + '"';
#elif defined(__APPLE__)
  const std::string command = "open '" + address + "'";
#else
  const std::string command = "xdg-open '" + address + "' >/dev/null 2>&1 &";
#endif
  if (std::system(command.c_str()) != 0) {  // NOLINT(cert-env33-c,concurrency-mt-unsafe)
    std::cerr << "No browser could be started.\n";
  }
}

bool run_workbench(const Fields& fields, const Common& common) {
  const Path path = common.inputs.empty() ? "." : common.inputs.front();
  std::error_code error;
  if (!fs::exists(path, error)) {
    fail("{}: there is no such folder or file.", path.string());
  }
  const std::atomic<bool>& stop = catch_signals();
#ifdef SIGPIPE
  // A page that has gone away is no reason to stop.
  (void)std::signal(SIGPIPE, SIG_IGN);
#endif
  const Path folder = fs::is_directory(path, error) ? path : fs::absolute(path).parent_path();
  workbench::serve(folder, share_folder(common.program), fields.port, stop,
                   [&](const std::string& address) {
                     std::cout << address << '\n' << std::flush;
                     std::cerr << "The workbench is at that address until you press Ctrl-C.\n";
                     if (fields.open) {
                       open_browser(address);
                     }
                   });
  return true;
}

}  // namespace

Verb workbench_verb() {
  const auto fields = std::make_shared<Fields>();
  return {{"workbench",
           "Serve a page on which to see, tune and build.",
           "PATH",
           "The folder with your recipes, kits and samples, or a file in it. Without it, this one.",
           Inputs::kOneOrNone,
           "",
           {{"port", &fields->port, "On 127.0.0.1; 0 is any that is free.", "", 0, 65535},
            {"open", &fields->open, "Start a browser."}}},
          with(fields, run_workbench)};
}

}  // namespace holm::cli
