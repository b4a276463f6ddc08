#pragma once

#include "recipe/pipeline.hpp"
#include "workbench/document.hpp"
#include "workbench/views.hpp"

namespace holm::workbench {

/// Answers the page. It can be called from any number of threads at once.
class Session {
 public:
  /// `scratch` is a folder of its own, for pictures on their way to the page.
  Session(Folders folders, Path scratch)
      : folders_(std::move(folders)), scratch_(std::move(scratch)) {}

  /// With paths from the opened folder.
  [[nodiscard]] std::string shortened(std::string message) const;

  /// Throws `Error`.
  Json answer(std::string_view name, const Json& request, Packet& packet, const Control& control);

 private:
  /// The files that one document has read, and how they were then.
  struct Reading {
    std::shared_ptr<Shelf> shelf = std::make_shared<Shelf>();
    std::map<Path, std::string> stamps;
  };

  struct Result {
    std::shared_ptr<const Pipeline> pipeline;
    Made whole;
    /// The step that is shown. Its maker and result are there if the whole is valid.
    std::string name;
    const Maker* maker = nullptr;
    const Made* step = nullptr;
  };

  Result make(const Document& document, const std::string& step, const Control& control);
  /// As that, but throws `Error` if there is no result.
  Result need(const Document& document, const Json& request, const Control& control);
  /// A number that changes when any file that a document has read does.
  std::string stamp(const Document& document);

  Json show(Document document, const Json& request, Packet& packet, const Control& control);
  Json possible(Document document, const Json& request, Packet& packet, const Control& control);
  Json write(const Document& document, const Json& request, const Control& control);
  Json save(const Document& document, const Json& request);
  /// In the user's folder. Throws `Error` otherwise.
  [[nodiscard]] Path own_file(const Path& name) const;

  Folders folders_;
  Path scratch_;
  std::atomic<std::uint64_t> pictures_ = 0;
  std::mutex mutex_;
  std::map<Path, Reading> readings_;
  std::uint64_t changes_ = 1;
  TileList tile_list_;
  std::mutex walking_;
  std::optional<Walk> walk_;
  std::mutex writing_;
};

}  // namespace holm::workbench
