#include "emit/debug_info.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/literals.h"
#include "ir/make.h"
#include "ir/walk.h"

namespace lockstep::emit {

using namespace ir;

namespace {

constexpr int kVersion = 1;

using List = std::vector<std::string>;

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const unsigned char byte : text) {
    const bool is_plain = byte >= ' ' && byte != '"' && byte != '\\';
    json += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\u{:04x}", byte);
  }
  return json + '"';
}

/// For each line of a function, the masks that enclose it, from the outermost.
class MaskStacks {
 public:
  MaskStacks(const Function& function, const Names& names) : function_(function), names_(names) {
    walk(function.body, false);
  }

  std::map<int, std::string> of_lines;
  std::map<int, std::string> of_calls;

 private:
  void walk(const Block& block, bool is_in_all) {
    for (const Stmt& stmt : block) {
      const Variable* assigned = assigned_variable(stmt);
      if (assigned != nullptr && assigned->is_mask) outer_.try_emplace(assigned, stmt.mask);
      if (!stmt.is<Region, Scope, All, Label, Case>()) {
        if (!of_lines.contains(stmt.location.line)) {
          of_lines[stmt.location.line] = stack_of(stmt.mask, is_in_all);
        }
        if (stmt.is<Call>()) of_calls[stmt.location.line] = stack_of(stmt.mask, is_in_all);
      }
      for_each_block(stmt, [&](const Block& inner) { walk(inner, is_in_all || stmt.is<All>()); });
    }
  }

  /// An empty name stands for all PEs; without it the stack goes on from the caller's.
  std::string stack_of(const Variable* mask, bool is_in_all) {
    List stack;
    for (; mask != nullptr && mask != function_.entry_mask; mask = outer_[mask]) {
      stack.push_back(json_string(names_.of(mask)));
    }
    if (is_in_all) stack.push_back(json_string(""));
    std::ranges::reverse(stack);
    return fmt::format("[{}]", fmt::join(stack, ","));
  }

  const Function& function_;
  const Names& names_;
  std::map<const Variable*, const Variable*> outer_;
};

std::string by_line(const std::map<int, std::string>& values) {
  List entries;
  for (const auto& [line, value] : values) entries.push_back(fmt::format("\"{}\":{}", line, value));
  return fmt::format("{{{}}}", fmt::join(entries, ","));
}

/// For each array of variable length, the variable that holds its bytes.
std::map<const Variable*, const Variable*> sizes_of_variable_arrays(const Function& function) {
  std::map<const Variable*, const Variable*> sizes;
  for_each_stmt(function.body, [&](const Stmt& stmt) {
    if (const auto* call = stmt.as<RuntimeCall>()) {
      if (call->role == RuntimeCall::Role::kAllocateArray ||
          call->role == RuntimeCall::Role::kAllocateUniform) {
        sizes[call->result] = variable_of(call->arguments.back());
      }
    } else if (const auto* assign = stmt.as<Assign>()) {
      const Variable* target = assign->place.variable;
      const Variable* source = variable_of(assign->value);
      if (target != nullptr && target->is_temporary && source != nullptr &&
          sizes.contains(source)) {
        sizes[target] = sizes[source];
      }
    }
  });
  return sizes;
}

class Description {
 public:
  Description(const Program& program, const Names& names) : program_(program), names_(names) {}

  std::string json() {
    List globals;
    for (const Variable* variable : program_.globals) {
      if (is_shown(*variable)) globals.push_back(describe(*variable, 0));
    }
    List functions;
    for (const Function* function : program_.functions) {
      if (function->location.line != 0) functions.push_back(describe(*function));
    }
    return fmt::format(
        R"({{"version":{},"word":"{}","globals":[{}],"functions":{{{}}},"types":[{}]}})", kVersion,
        program_.machine.model < Model::kCsx600 ? "plural" : "poly", fmt::join(globals, ","),
        fmt::join(functions, ","), fmt::join(types_, ","));
  }

 private:
  static bool is_shown(const Variable& variable) {
    return variable.layout && variable.linkage != Linkage::kImported;
  }

  int number_of(const Layout* layout) {
    if (layout == nullptr) return -1;
    const auto [entry, is_new] = numbers_.try_emplace(layout, types_.size());
    const int number = entry->second;
    if (!is_new) return number;
    types_.emplace_back();
    List members;
    for (const Layout::Member& member : layout->members) {
      members.push_back(fmt::format("[{},{},{},{},{}]", json_string(member.name), member.offset,
                                    member.bit_offset, member.bit_width,
                                    number_of(member.layout.get())));
    }
    const int element = number_of(layout->element.get());
    const int target = number_of(layout->target);
    types_[number] = fmt::format(
        R"({{"name":{},"size":{},"scalar":"{}","element":{},"target":{},"members":[{}]}})",
        json_string(layout->name), layout->size, name_of(layout->scalar), element, target,
        fmt::join(members, ","));
    return number;
  }

  /// `bytes` holds the size of an array of variable length.
  std::string describe(const Variable& variable, int last_line, const Variable* bytes = nullptr) {
    const char* home = !variable.parallel               ? "uniform"
                       : variable.home == Home::kMemory ? "pe_memory"
                                                        : "plane";
    if (variable.is_temporary)
      home = variable.type == Type::kPeAddress ? "pe_memory" : "pointed_to";
    return fmt::format(R"({{"name":{},"symbol":"{}{}","type":{},"home":"{}",)"
                       R"("lines":[{},{}],"bytes":"{}"}})",
                       json_string(variable.name), variable.is_static ? "program::" : "",
                       names_.of(&variable), number_of(variable.layout.get()), home,
                       variable.location.line, last_line, bytes != nullptr ? names_.of(bytes) : "");
  }

  std::string describe(const Function& function) {
    std::map<int, std::pair<const Variable*, int>> last_uses;
    const auto note = [&](const Variable* variable, int line) {
      auto& use = last_uses[variable->id];
      use = {variable, std::max(use.second, line)};
    };
    List parameters;
    for (const Variable* parameter : function.parameters) {
      note(parameter, 0);
      parameters.push_back(json_string(names_.of(parameter)));
    }
    for_each_stmt(function.body, [&](const Stmt& stmt) {
      for_each_variable(stmt,
                        [&](const Variable* variable) { note(variable, stmt.location.line); });
    });
    List variables;
    auto sizes = sizes_of_variable_arrays(function);
    for (const auto& [id, use] : last_uses) {
      if (is_shown(*use.first))
        variables.push_back(describe(*use.first, use.second, sizes[use.first]));
    }
    const MaskStacks masks(function, names_);
    const bool has_plane_result = function.result != nullptr && function.result->parallel;
    return fmt::format(
        R"("program::{}":{{"name":{},"first_line":{},"parameters":[{}],"result":"{}",)"
        R"("entry_mask":"{}","variables":[{}],"masks":{},"masks_of_calls":{}}})",
        names_.of(&function), json_string(function.name), first_location(function).line,
        fmt::join(parameters, ","), has_plane_result ? names_.of(function.result) : "",
        function.entry_mask != nullptr ? names_.of(function.entry_mask) : "",
        fmt::join(variables, ","), by_line(masks.of_lines), by_line(masks.of_calls));
  }

  const Program& program_;
  const Names& names_;
  std::map<const Layout*, int> numbers_;
  List types_;
};

}  // namespace

Location first_location(const Function& function) {
  Location first = function.location;
  bool is_found = false;
  for_each_stmt(function.body, [&](const Stmt& stmt) {
    if (is_found || stmt.location.line == 0) return;
    first = stmt.location;
    is_found = true;
  });
  return first;
}

void write_debug_info(const Program& program, Writer& out, const Names& names) {
  out.blank_line();
  out.line(fmt::format("[[gnu::used]] static const char debug_info[] = {};",
                       string_literal(Description(program, names).json())));
}

}  // namespace lockstep::emit
