// A file of assembly becomes one function, which can be entered at any label, and the PC's own
// assembly for its data.
#include <fmt/format.h>

#include <algorithm>

#include "machines/epiphany/assembly/assembly.h"
#include "machines/epiphany/assembly/instructions.h"
#include "machines/epiphany/runtime/address_map.h"
#include "machines/epiphany/runtime/image_format.h"

namespace lockstep::epiphany::assembly {
namespace {

std::string section_for(const std::string& name) {
  const bool is_plain = name == ".text" || name.starts_with(".text.") ||
                        name.starts_with(".rodata") || name == ".data" || name == ".bss";
  return is_plain ? ".data" : std::string(kSectionPrefix) + name;
}

class File {
 public:
  explicit File(const Listing& listing)
      : listing_(listing),
        has_underscores_(!listing.globals.empty() &&
                         std::ranges::all_of(listing.globals, [](const std::string& name) {
                           return name.starts_with('_');
                         })) {}

  rewrite::Adapted translate() {
    const Translation translation(
        listing_, {.value_of =
                       [this](const std::string& name) {
                         return fmt::format("__e_address({})", declare(linked_name(name), false));
                       },
                   .signature_of = [this](const std::string& name) { return signature_of(name); },
                   .foreign_jump = "if (__e_target == __E_RETURN_TO_C) return; __e_target = "
                                   "__e_tail_call(__e_target); goto __e_jump;"});
    std::string messages;
    for (const auto& [place, message] : translation.errors()) {
      messages += fmt::format("{}:{}: error: {}\n", place.file, place.line, message);
    }
    const std::string definitions = data() + code(translation);
    return {declarations_ + definitions, messages, !messages.empty()};
  }

 private:
  /// Early releases of e-gcc put an underscore before each name of C, and their assembly has it.
  [[nodiscard]] std::string linked_name(const std::string& name) const {
    const bool is_defined =
        listing_.code_labels.contains(name) || listing_.data_labels.contains(name);
    if (is_defined && !listing_.globals.contains(name)) return "__e_local." + name;
    return has_underscores_ && !is_defined && name.starts_with('_') ? name.substr(1) : name;
  }

  /// The names that a global symbol goes by.
  [[nodiscard]] std::vector<std::string> exported_names(const std::string& name) const {
    if (!listing_.globals.contains(name)) return {};
    return has_underscores_ ? std::vector{name, name.substr(1)} : std::vector{name};
  }

  /// Returns a name by which C can use a symbol of any spelling.
  std::string declare(const std::string& symbol, bool is_weak) {
    const auto [entry, is_new] =
        c_names_.try_emplace(symbol, fmt::format("__e_symbol_{}", c_names_.size()));
    if (is_new) {
      declarations_ += fmt::format("extern const char {}[] __asm__({:?}){};\n", entry->second,
                                   symbol, is_weak ? " __attribute__((__weak__))" : "");
    }
    return entry->second;
  }

  std::string signature_of(const std::string& function) {
    return declare(std::string(kSignaturePrefix) + linked_name(function), true);
  }

  [[nodiscard]] std::string host_symbol(const std::string& name) const {
    const auto label = listing_.code_labels.find(name);
    return label == listing_.code_labels.end() || listing_.globals.contains(name)
               ? fmt::format("{:?}", linked_name(name))
               : fmt::format("(__e_code+{})", kInstructionSize * label->second);
  }

  [[nodiscard]] std::string host_value(const Value& value) const {
    return fmt::format("{}{}{}", value.offset,
                       value.symbol.empty() ? "" : "+" + host_symbol(value.symbol),
                       value.base.empty() ? "" : "-" + host_symbol(value.base));
  }

  [[nodiscard]] std::string exports(const std::string& name, const std::string& value) const {
    std::string text;
    for (const std::string& exported : exported_names(name)) {
      text += fmt::format("{0} {1:?}\n.set {1:?}, {2}\n",
                          listing_.weak.contains(name) ? ".weak" : ".globl", exported, value);
    }
    return text;
  }

  [[nodiscard]] std::string host_text(const Item& item) const {
    if (const auto* label = std::get_if<Label>(&item)) {
      return listing_.globals.contains(label->name) ? exports(label->name, ".")
                                                    : host_symbol(label->name) + ":\n";
    }
    if (const auto* number = std::get_if<Number>(&item)) {
      return fmt::format(".{}byte {}\n", number->size == 1 ? "" : std::to_string(number->size),
                         host_value(number->value));
    }
    return std::get<Directive>(item).text + "\n";
  }

  [[nodiscard]] std::string data() const {
    std::string text =
        fmt::format(".pushsection .lockstep.code,\"a\"\n__e_code: .space {}\n.popsection\n",
                    kInstructionSize * listing_.code.size());
    for (const auto& [section, items] : listing_.data) {
      const auto is_alignment = [](const Item& item) {
        return std::holds_alternative<Directive>(item) && std::get<Directive>(item).is_alignment;
      };
      if (std::ranges::all_of(items, is_alignment)) continue;
      text += fmt::format(".pushsection {:?},\"aw\"\n.balign 8\n", section_for(section));
      for (const Item& item : items) text += host_text(item);
      text += ".popsection\n";
    }
    for (auto [name, value] : listing_.equated_globals) {
      // C takes such a symbol for a variable at that address.
      if (value.is_constant()) value.offset = integer_to_pointer(value.offset);
      text += exports(name, host_value(value));
    }
    return fmt::format("__asm__({:?});\n", text);
  }

  std::string code(const Translation& translation) {
    std::string entries;
    for (const auto& [name, index] : listing_.code_labels) {
      for (const std::string& exported : exported_names(name)) {
        entries += fmt::format(
            "__e_pair __e_entry_{0}(void) __asm__({1:?}) __attribute__((__aligned__(4){2})); "
            "__e_pair __e_entry_{0}(void) {{ return __e_enter(__e_run, (unsigned)__e_code + {3}, "
            "__builtin_dwarf_cfa(), {4}); }} ",
            entries.size(), exported, listing_.weak.contains(name) ? ", __weak__" : "",
            kInstructionSize * index,
            declare(std::string(kSignaturePrefix) + exported_names(name).back(), true));
      }
    }
    if (entries.empty()) return "";
    // Reports pass over code that is lockstep's own, and go on to its caller.
    const std::string own_code = "# 1 \"/share/lockstep/assembly\"\n";
    std::string text = fmt::format(
        "extern const char __e_code[] __asm__(\"__e_code\");\n{}static void __e_run(unsigned "
        "__e_target) {{ {}{}\n",
        own_code, translation.declarations(), translation.dispatch());
    for (std::size_t index = 0; index < listing_.code.size(); ++index) {
      const Place& place = listing_.code[index].place;
      if (place.line != 0) text += fmt::format("# {} {:?} 3\n", place.line, place.file);
      text += translation.statements()[index] + "\n";
    }
    return text + "}\n" + own_code + entries + "\n";
  }

  const Listing& listing_;
  bool has_underscores_;
  std::map<std::string, std::string> c_names_;
  std::string declarations_;
};

}  // namespace

rewrite::Adapted translate_file(std::string_view text, const std::string& file,
                                const std::vector<std::string>& include_folders) {
  const Listing listing = parse(text, file, include_folders);
  return File(listing).translate();
}

}  // namespace lockstep::epiphany::assembly
