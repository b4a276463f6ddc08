#include "workbench/server.hpp"

#include <httplib.h>

#include <algorithm>
#include <random>
#include <thread>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "workbench/session.hpp"

namespace holm::workbench {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kLargestRequest = 1 << 20;
constexpr std::chrono::seconds kLongestWork{60};

std::string random_word() {
  std::random_device source;
  return fmt::format("{:08x}", fmt::join(std::array{source(), source(), source(), source()}, ""));
}

/// A private folder that goes with its owner.
class Scratch {
 public:
  Scratch() {
    fs::create_directory(path);
    fs::permissions(path, fs::perms::owner_all);
  }
  Scratch(const Scratch&) = delete;
  Scratch(Scratch&&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  Scratch& operator=(Scratch&&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  const Path path = fs::temp_directory_path() / ("holm-" + random_word());
};

/// The work in hand. Of two requests in a channel, the one that the page sent first is cancelled,
/// whichever arrives first.
class Channels {
 public:
  struct Work {
    std::atomic<bool> cancel = false;
    Clock::time_point start = Clock::now();
    double sent = 0;
  };

  std::shared_ptr<Work> begin(const std::string& channel, double sent) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(works_, [](const auto& entry) { return entry.second.expired(); });
    auto work = std::make_shared<Work>();
    work->sent = sent;
    if (const std::shared_ptr<Work> other = works_[channel].lock()) {
      (other->sent > sent ? work : other)->cancel = true;
    }
    if (!work->cancel) {
      works_[channel] = work;
    }
    return work;
  }

  void cancel_older_than(Clock::duration age) {
    const std::scoped_lock lock(mutex_);
    for (const auto& entry : works_) {
      if (const std::shared_ptr<Work> work = entry.second.lock();
          work && Clock::now() - work->start >= age) {
        work->cancel = true;
      }
    }
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Work>> works_;
};

/// Takes as long for every guess of the right length.
bool is_token(std::string_view guess, std::string_view token) {
  unsigned difference = guess.size() == token.size() ? 0 : 1;
  for (std::size_t index = 0; index < std::min(guess.size(), token.size()); ++index) {
    difference |= static_cast<unsigned>(static_cast<unsigned char>(guess[index])) ^
                  static_cast<unsigned char>(token[index]);
  }
  return difference == 0;
}

/// The status that refuses a request before its body is read, or 0.
int refusal(const httplib::Request& request, int port, const std::string& token) {
  const std::string host = request.get_header_value("Host");
  if ((host != fmt::format("127.0.0.1:{}", port) && host != fmt::format("localhost:{}", port)) ||
      (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) ||
      (request.method != "GET" && !is_token(request.get_header_value("X-Holm-Token"), token))) {
    return 403;
  }
  // Only a plain body's length is known beforehand.
  return request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
                 (request.method != "GET" && !request.has_header("Content-Length"))
             ? 411
             : 0;
}

void respond(Session& session, Channels& channels, const httplib::Request& request,
             httplib::Response& response) {
  constexpr int kDeepest = 8;
  Packet packet;
  Json answer;
  try {
    const Json body = Json::parse(
        request.body, [](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
          return depth <= kDeepest ? true : throw Error("The request is nested too deep.");
        });
    const std::string name = request.matches[1];
    // Only long work is cancelled by the next of its kind, so that two pages can watch their files.
    const bool brief =
        std::ranges::count(names("gallery", "stamp", "forms", "command", "save"), name) > 0;
    const auto work = brief ? std::make_shared<Channels::Work>()
                            : channels.begin(body.value("channel", name), body.value("sent", 0.0));
    answer = session.answer(name, body, packet, {&work->cancel, {}, 0});
    if (work->cancel) {
      fail(
          "The work was stopped, by a newer request or after {} seconds. For more, use the command "
          "line.",
          kLongestWork.count());
    }
  } catch (const std::bad_alloc&) {
    answer = {{"error", "Out of memory. Ask for a smaller size."}};
  } catch (const std::exception& error) {
    answer = {{"error", session.shortened(error.what())}};
  }
  response.status = answer.contains("error") ? 400 : 200;
  response.body = (answer.contains("error") ? Packet() : packet).bytes(answer);
  response.set_header("Content-Type", "application/octet-stream");
}

}  // namespace

void serve(const Path& folder, const Path& share, int port, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& ready) {
  const Scratch scratch;
  const Folders folders{fs::canonical(folder), fs::canonical(share / "examples")};
  confine_reading({folders.own, folders.examples, scratch.path});
  Session session(folders, scratch.path);
  Channels channels;
  const std::string token = random_word();
  httplib::Server server;
  // The library's own options would let another program share the port.
  server.set_socket_options([](socket_t /*socket*/) {});
  server.set_tcp_nodelay(true)
      .set_payload_max_length(kLargestRequest)
      .set_keep_alive_max_count(1000)
      .set_keep_alive_timeout(1);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"},
       {"Referrer-Policy", "no-referrer"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const int status = refusal(request, port, token);
    if (status == 0) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = status;
    response.set_header("Connection", "close");
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_mount_point("/", (share / "page").string());
  server.Post("/api/([a-z]+)", [&](const httplib::Request& request, httplib::Response& response) {
    respond(session, channels, request, response);
  });
  if (port == 0) {
    port = server.bind_to_any_port("127.0.0.1");
  } else if (!server.bind_to_port("127.0.0.1", port)) {
    port = -1;
  }
  if (port < 0) {
    fail("The port cannot be opened. Pass --port 0 for any that is free.");
  }
  ready(fmt::format("http://127.0.0.1:{}/#{}", port, token));
  std::thread listener([&] { server.listen_after_bind(); });
  for (bool started = false; !stop || !started; started = started || server.is_running()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    channels.cancel_older_than(kLongestWork);
  }
  channels.cancel_older_than({});
  server.stop();
  listener.join();
}

}  // namespace holm::workbench
