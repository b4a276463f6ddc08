// Runs a recipe's steps for a seed.

#include <algorithm>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "recipe/layers.hpp"
#include "recipe/pipeline_node.hpp"

namespace holm {

/// One try at the whole recipe. It keeps each step's result until the files are written.
class Pipeline::Run {
 public:
  explicit Run(const Pipeline& pipeline)
      : pipeline_(&pipeline), makers_(pipeline.nodes_.size()), results_(pipeline.nodes_.size()) {}

  /// `values` has a text for each varied parameter, or none.
  Report make(std::uint64_t seed, std::span<const std::string> values, const Control& control) {
    Report whole;
    whole.set(Status::kSolved, "", {}, 0);
    for (std::size_t stage = 0; stage < results_.size() && whole.ok; ++stage) {
      const std::size_t index = pipeline_->order_[stage];
      const Node& node = pipeline_->nodes_[index];
      // A step that is named for its kind gives what the verb does.
      const bool plain = node.text.name.empty() || node.text.name == node.configured.step.name;
      const Control part = stage_of(control, stage, results_.size());
      Report clock;
      results_[index] = timed(clock, [&] { return prepare(index, values, control.threads); });
      if (makers_[index]) {
        results_[index] =
            retried(node.configured.demands, plain ? seed : hash_of(node.text.name, seed),
                    [&](std::uint64_t own) {
                      Made made = makers_[index]->make(own, part);
                      made.report.seed = own;
                      return made;
                    });
      }
      whole.milliseconds += clock.milliseconds;
      add(node, results_[index].report, whole);
      // A try that is bound to be rejected goes no further.
      for (const Span& span : pipeline_->demands_.required) {
        if (span.name.starts_with(node.text.name + '.')) {
          judge({&span, 1}, whole);
        }
      }
      if (control.cancelled()) {
        whole.set(Status::kCancelled, "It was cancelled.", {}, 0);
      }
    }
    return whole;
  }

  std::shared_ptr<const Layer> layer(std::string_view name, std::optional<LayerType> wanted) {
    const auto [index, found] = pipeline_->find_layer(name, wanted);
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Layer>& kept = layers_[{index, found.name}];
    if (!kept) {
      kept = std::make_shared<const Layer>(results_[index].layer(found.name));
    }
    return kept;
  }

  /// Lends the steps' results to that of the whole.
  static void share(const std::shared_ptr<Run>& run, Made& made) {
    made.layer = [run](std::string_view name) { return *run->layer(name, std::nullopt); };
    made.write = [run](const Output& output, const Control& control) {
      const auto [index, routed] = run->pipeline_->route(output);
      const Node& node = run->pipeline_->nodes_[index];
      if (node.is_layer(routed.part)) {
        save_layer(run->layer(node.own(routed.part), std::nullopt)->values, routed.path, control);
        return true;
      }
      return run->results_[index].write(routed, control);
    };
    made.step = [run](std::string_view name) {
      const std::size_t index = run->pipeline_->index_of(name);
      return std::pair<const Maker*, const Made*>(run->makers_[index].get(), &run->results_[index]);
    };
    made.find_fault = [run] {
      std::optional<std::string> fault;
      for (const Made& result : run->results_) {
        fault = fault || !result.find_fault ? fault : result.find_fault();
      }
      return fault;
    };
    made.print = [run] {
      std::string print;
      for (const Made& result : run->results_) {
        print += result.print ? result.print() : "";
      }
      return print;
    };
    for (std::size_t index = 0; index < run->results_.size(); ++index) {
      for (const auto& named : run->results_[index].maps) {
        made.maps.emplace_back(run->pipeline_->nodes_[index].text.name, named.second);
      }
    }
  }

 private:
  /// Sets the step's maker; or, if these layers or values do not suit it, returns the failure.
  Made prepare(std::size_t index, std::span<const std::string> values, int threads) {
    const Node& node = pipeline_->nodes_[index];
    std::optional<StepText> varied;
    for (std::size_t one = 0; one < values.size(); ++one) {
      if (pipeline_->varied_steps_[one] == index) {
        const Span& span = pipeline_->demands_.varied[one];
        const std::string key = span.name.substr(span.name.find('.') + 1);
        std::vector<Setting>& settings = (varied ? *varied : varied.emplace(node.text)).settings;
        std::erase_if(settings, [&](const Setting& setting) { return setting.key == key; });
        settings.push_back({key, values[one], span.place});
      }
    }
    Made failure;
    const Sources sources(*pipeline_->shelf_, [&](std::string_view name, LayerType wanted) {
      return layer(name, wanted);
    });
    try {
      const auto prepared = [&](const Configured& ready) {
        return ready.step.prepare({ready.call.inputs, ready.call.given, threads}, sources);
      };
      if (varied) {
        makers_[index] = prepared(configure(*varied));
      } else {
        makers_[index] = node.needs.empty() ? node.maker : prepared(node.configured);
      }
    } catch (const Error& error) {
      failure.report.set(Status::kGaveUp, error.what(), {}, 0);
      failure.report.cause = "unsuitable input";
    }
    return failure;
  }

  void add(const Node& node, Report& step, Report& whole) const {
    whole.milliseconds += step.milliseconds;
    whole.hash = results_.size() == 1 ? step.hash : hash_of(std::array{step.hash}, whole.hash);
    for (const Metric& metric : step.metrics) {
      whole.metrics.push_back({node.own(metric.name), metric.value});
    }
    for (const std::string& remark : step.remarks) {
      whole.remarks.push_back(node.own(remark, ": "));
    }
    for (const Report::Rejection& rejection : step.rejections) {
      whole.rejections.push_back(
          {node.own(rejection.explanation, ", "), node.own(rejection.cause, ": ")});
    }
    if (!step.ok) {
      whole.ok = false;
      // With other layers it may be possible.
      whole.status =
          step.status == Status::kImpossible && !node.needs.empty() ? Status::kGaveUp : step.status;
      whole.explanation = node.own(step.explanation, ": ");
      whole.cause = node.own(step.cause, ": ");
      whole.conflict = std::move(step.conflict);
    }
  }

  const Pipeline* pipeline_;
  std::vector<std::shared_ptr<const Maker>> makers_;
  std::vector<Made> results_;
  std::map<std::pair<std::size_t, std::string>, std::shared_ptr<const Layer>> layers_;
  std::mutex mutex_;
};

Made Pipeline::make(std::uint64_t seed, const Control& control) const {
  return make(seed, demands_, control);
}

Made Pipeline::make(std::uint64_t seed, const Demands& demands, const Control& control) const {
  const auto make_with = [&](std::uint64_t first_seed, std::span<const std::string> values) {
    return retried(demands, first_seed, [&](std::uint64_t own) {
      const auto run = std::make_shared<Run>(*this);
      Made made;
      made.report = run->make(own, values, control);
      add_difficulty(demands, made.report);
      Run::share(run, made);
      return made;
    });
  };
  return demands.targets.empty() ? make_with(seed, {})
                                 : aimed(demands, varied_whole_, seed, make_with);
}

}  // namespace holm
