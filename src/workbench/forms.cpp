#include "base/text.hpp"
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
      fields.push_back(field_of(param, text));
    }
    forms.push_back(
        {{"name", text.name}, {"kind", step.name}, {"summary", step.summary}, {"fields", fields}});
  }
  return forms;
}

}  // namespace holm::workbench
