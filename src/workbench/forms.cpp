#include <algorithm>

#include "base/text.hpp"
#include "recipe/model_flags.hpp"
#include "workbench/document.hpp"

namespace holm::workbench {
namespace {

std::string_view control_of(const Param& param) {
  if (std::holds_alternative<bool*>(param.field)) {
    return "switch";
  }
  if (std::holds_alternative<Choice>(param.field)) {
    return "choice";
  }
  return std::holds_alternative<std::vector<std::string>*>(param.field) ? "list" : "text";
}

Json field_of(const Param& param, const StepText& step) {
  Json written = Json::array();
  for (const Setting& setting : step.settings) {
    if (setting.key == param.name) {
      written.push_back(setting.text);
    }
  }
  Json field{{"name", param.name},     {"help", param.help},
             {"unit", param.unit},     {"control", control_of(param)},
             {"form", form_of(param)}, {"usual", value_of(param)},
             {"written", written}};
  const bool whole = std::holds_alternative<int*>(param.field);
  if (constexpr double kLongestSlider = 100;
      (whole || std::holds_alternative<double*>(param.field)) &&
      param.most - param.least <= kLongestSlider) {
    field["range"] = {param.least, param.most,
                      whole ? 1 : (param.most - param.least) / kLongestSlider};
  }
  return field;
}

/// Some switches are off for some kinds of input.
bool is_off_for(const Param& param, const Step& step, const StepText& text) {
  const auto input = std::ranges::find(text.settings, "input", &Setting::key);
  if (input == text.settings.end()) {
    return false;
  }
  if (step.name == "overlap") {
    return param.name == "periodic-input" && !usually_wraps(input->text);
  }
  return step.name == "tiles" && (param.name == "turn" || param.name == "mirror") &&
         std::ranges::count(names(".tmx", ".tmj"), extension_of(input->text)) > 0;
}

}  // namespace

Json forms_of(const Document& document) {
  Json forms = Json::array();
  for (const StepText& text : parse_recipe(document.text, document.file).steps) {
    const Step step = step_for(text);
    std::vector<std::string> inputs;
    DemandParams demands;
    const Params input{{"input", &inputs, step.input_help}};
    Json fields = Json::array();
    for (const Param& param :
         joined({step.inputs == Inputs::kNone || !document.kind.empty() ? Params() : input,
                 step.params, describe(demands)},
                names("aim", "candidates", "vary", "difficulty"))) {
      Json& field = fields.emplace_back(field_of(param, text));
      if (is_off_for(param, step, text)) {
        field["usual"] = "false";
      }
    }
    forms.push_back(
        {{"name", text.name}, {"kind", step.name}, {"summary", step.summary}, {"fields", fields}});
  }
  return forms;
}

}  // namespace holm::workbench
