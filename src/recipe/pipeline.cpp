// Checks a recipe's steps, and joins them.

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "recipe/pipeline_node.hpp"

namespace holm {
namespace {

bool serves(LayerType type, std::optional<LayerType> wanted) {
  return !wanted || type == *wanted || (type == LayerType::kMask && *wanted == LayerType::kNumbers);
}

/// Throws `Error` unless the parameter is a number that may take both ends of the span.
bool takes_whole_numbers(const Span& span, StepText step, std::string_view key) {
  const Configured plain = configure(step);
  std::erase_if(step.settings, [&](const Setting& one) { return one.key == key; });
  step.settings.push_back({std::string(key), "", span.place});
  for (const double end : {span.low, span.high}) {
    step.settings.back().text = fmt::format("{}", end);
    configure(step);
  }
  const auto param = std::ranges::find(plain.step.params, key, &Param::name);
  if (param == plain.step.params.end() || form_of(*param).starts_with("TEXT") ||
      form_of(*param).empty()) {
    fail("{}: only a number can vary, and {} is not one.", span.place, span.name);
  }
  return !std::holds_alternative<double*>(param->field) &&
         !std::holds_alternative<std::optional<double>*>(param->field) &&
         !std::holds_alternative<std::vector<double>*>(param->field);
}

}  // namespace

Pipeline::Pipeline(RecipeText text, std::shared_ptr<Shelf> shelf)
    : text_(std::move(text)), demands_(demands_of(text_)), shelf_(std::move(shelf)) {
  const auto index_at = [&](std::string_view name, const std::string& place) {
    return at_place(place, [&] { return index_of(name); });
  };
  for (const StepText& step : text_.steps) {
    Node& node = nodes_.emplace_back(Node{step, configure(step)});
    for (const Setting& setting : step.settings) {
      if (const std::optional<std::string_view> name = layer_named(setting.text)) {
        node.needs.insert(index_at(*name, setting.place));
      }
    }
  }
  for (const std::vector<Span>* const spans :
       {&demands_.required, &demands_.targets, &demands_.difficulty}) {
    for (const Span& span : *spans) {
      if (span.name != "difficulty") {
        index_at(span.name, span.place);
      }
    }
  }
  for (const Span& span : demands_.varied) {
    varied_steps_.push_back(index_at(span.name, span.place));
    varied_whole_.push_back(
        takes_whole_numbers(span, text_.steps[varied_steps_.back()],
                            std::string_view(span.name).substr(span.name.find('.') + 1)));
  }
  order_steps();
  const std::scoped_lock lock(shelf_->mutex);
  if (!shelf_->folder) {
    shelf_->folder = text_.path.parent_path();
  }
  for (const std::size_t index : order_) {
    rehearse(nodes_[index]);
  }
  if (std::ranges::count(shelf_->files, text_.path) == 0) {
    shelf_->files.push_back(text_.path);
  }
}

Pipeline::Pipeline(Configured verb)
    : demands_(std::exchange(verb.demands, {})), order_{0}, shelf_(std::make_shared<Shelf>()) {
  rehearse(nodes_.emplace_back(Node{{}, std::move(verb)}));
}

Pipeline::~Pipeline() = default;

std::size_t Pipeline::index_of(std::string_view name) const {
  return step_index(text_, name.substr(0, name.find('.')));
}

void Pipeline::order_steps() {
  std::vector<bool> placed(nodes_.size());
  const auto waits_for = [&](std::size_t index) {
    return std::ranges::find_if(nodes_[index].needs,
                                [&](std::size_t need) { return !placed[need]; });
  };
  for (std::size_t before = SIZE_MAX; std::exchange(before, order_.size()) != order_.size();) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      if (!placed[index] && waits_for(index) == nodes_[index].needs.end()) {
        placed[index] = true;
        order_.push_back(index);
      }
    }
  }
  if (order_.size() == nodes_.size()) {
    return;
  }
  std::vector<std::size_t> chain;
  auto next = static_cast<std::size_t>(std::ranges::find(placed, false) - placed.begin());
  for (; std::ranges::count(chain, next) == 0; next = *waits_for(next)) {
    chain.push_back(next);
  }
  std::string circle;
  for (const std::size_t index : std::span(std::ranges::find(chain, next), chain.end())) {
    circle += nodes_[index].text.name + " needs ";
  }
  const std::string& last = nodes_[next].text.name;
  const auto closing =
      std::ranges::find_if(nodes_[chain.back()].text.settings, [&](const Setting& one) {
        return split(layer_named(one.text).value_or(""), '.').front() == last;
      });
  fail("{}: the steps form a cycle: {}{}.", closing->place, circle, last);
}

void Pipeline::rehearse(Node& node) {
  const auto place_of = [&](const auto& matches) {
    const auto found = std::ranges::find_if(node.text.settings, matches);
    return found == node.text.settings.end() ? node.text.place : found->place;
  };
  std::string asked;
  const Sources::Finder find = [&](std::string_view name, LayerType wanted) {
    asked = name;
    auto layer = std::make_shared<const Layer>(Layer{find_layer(name, wanted).second.type});
    asked.clear();
    return layer;
  };
  try {
    node.maker = node.configured.step.prepare(
        node.configured.call, Sources(*shelf_, node.text.name.empty() ? nullptr : find, true));
  } catch (const Error& error) {
    if (node.text.name.empty()) {
      throw;
    }
    // The line is that of the layer, or of the value that the message quotes.
    const std::string_view message = error.what();
    fail("{}: {}: {}", place_of([&](const Setting& one) {
           return asked.empty() ? one.key != "make" && one.text.size() > 3 &&
                                      message.find(one.text) != std::string_view::npos
                                : layer_named(one.text) == asked;
         }),
         node.text.name, message);
  }
  node.layers = node.maker->layers();
  node.parts = node.maker->parts();
  node.own_parts = node.parts.size();
  for (const LayerName& layer : node.layers) {
    if (!node.text.name.empty() && layer.type <= LayerType::kNumbers &&
        std::ranges::count(node.parts, layer.name, &ResultPart::name) == 0) {
      node.parts.push_back({layer.name, {".png"}});
    }
  }
  for (const ResultPart& part : node.parts) {
    node.part_names.push_back(node.own(part.name));
  }
}

std::pair<std::size_t, LayerName> Pipeline::find_layer(std::string_view name,
                                                       std::optional<LayerType> wanted) const {
  const std::size_t dot = name.find('.');
  const std::size_t index = index_of(name);
  const Node* const node = &nodes_[index];
  const bool bare = dot == std::string_view::npos;
  std::vector<std::string_view> known;
  std::vector<std::string_view> suited;
  for (const LayerName& layer : node->layers) {
    known.emplace_back(layer.name);
    if (serves(layer.type, wanted)) {
      suited.emplace_back(layer.name);
    }
  }
  if (bare && suited.size() > 1) {
    fail("@{0} has several such layers. Write @{0}.NAME, with one of: {1}.", name, listed(suited));
  }
  const std::string_view own = name.substr(dot + 1);
  const auto found = std::ranges::find(
      node->layers, bare ? (suited.empty() ? known : suited).front() : own, &LayerName::name);
  if (found == node->layers.end()) {
    fail("{} has no layer \"{}\". {}", node->text.name, own, suggest(own, known));
  }
  if (wanted && !serves(found->type, wanted)) {
    const bool cut = *wanted == LayerType::kMask && found->type == LayerType::kNumbers;
    fail("@{} is {}, and this takes {}.{}{}", name, to_string(found->type), to_string(*wanted),
         cut ? " A threshold step makes one of it." : "",
         suited.empty()
             ? ""
             : fmt::format(" Of {}, these would do: {}.", node->text.name, listed(suited)));
  }
  return {index, *found};
}

std::vector<ResultPart> Pipeline::parts() const {
  std::vector<ResultPart> all;
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    const Node& node = nodes_[index];
    ResultPart whole{node.text.name, {}};
    for (std::size_t part = 0; part < node.parts.size(); ++part) {
      all.push_back({node.part_names[part], node.parts[part].extensions});
      std::ranges::copy(node.parts[part].extensions, std::back_inserter(whole.extensions));
    }
    if (!whole.name.empty()) {
      all.push_back(std::move(whole));
    }
  }
  return all;
}

std::pair<std::size_t, Output> Pipeline::route(const Output& output) const {
  for (std::size_t index = 0;; ++index) {
    const Node& node = nodes_.at(index);
    if (output.part == node.text.name) {
      return {index, {part_for("", output.path, node.parts), output.path}};
    }
    if (const auto found = std::ranges::find(node.part_names, output.part);
        found != node.part_names.end()) {
      return {index,
              {node.parts[static_cast<std::size_t>(found - node.part_names.begin())].name,
               output.path}};
    }
  }
}

std::vector<std::string_view> Pipeline::usual_extensions() const {
  return nodes_.back().maker->usual_extensions();
}

std::vector<std::string> Pipeline::check(std::span<const Output> outputs) const {
  std::vector<std::vector<Output>> own(nodes_.size());
  for (const Output& output : outputs) {
    auto [index, routed] = route(output);
    if (!nodes_[index].is_layer(routed.part)) {
      own[index].push_back(std::move(routed));
    }
  }
  std::vector<std::string> notes;
  for (std::size_t index = 0; const Node& node : nodes_) {
    const std::string place = node.text.name.empty() ? "" : node.text.place + ": " + node.text.name;
    for (const std::string& note :
         at_place(place, [&] { return node.maker->check(own[index++]); })) {
      notes.push_back(node.own(note, ": "));
    }
  }
  return notes;
}

std::vector<Path> Pipeline::files_of(const Output& output) const {
  const auto [index, routed] = route(output);
  return nodes_[index].is_layer(routed.part) ? std::vector{routed.path}
                                             : nodes_[index].maker->files_of(routed);
}

std::uint64_t Pipeline::most_at_once() const {
  std::uint64_t most = UINT32_MAX;
  for (const Node& node : nodes_) {
    most = std::min(most, node.maker->most_at_once());
  }
  return most;
}

std::vector<Path> Pipeline::files() const {
  const std::scoped_lock lock(shelf_->mutex);
  return shelf_->files;
}

}  // namespace holm
