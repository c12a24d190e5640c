#include <fmt/format.h>

#include <algorithm>

#include "frontends/c/checking/check.h"
#include "frontends/c/translating/translate.h"
#include "port/rewriting/rewrites.h"
#include "port/rewriting/spelling.h"

namespace lockstep::port {
namespace {

using frontends::has_parallel_parts;

bool has_word(const Unit& unit, const WrittenDeclaration& declaration, std::string_view word) {
  for (int token = declaration.specifiers.first; token <= declaration.specifiers.last; ++token) {
    if (unit.tokens.is(token, word)) return true;
  }
  return false;
}

/// The library's header or the host's declares it.
bool is_declared_for_us(const Program& program, const Symbol& symbol) {
  return symbol.is_from_library() ||
         (symbol.is_undefined() && program.host.declared.contains(symbol.name));
}

/// What stands before each declaration of a function.
std::string linkage_of(const Program& program, const Symbol& symbol) {
  if (!symbol.is_external) return "static ";
  const bool is_shared = program.is_mpl()
                             ? symbol.is_visible
                             : program.has_plain_callers && !has_parallel_parts(symbol.type) &&
                                   !program.taken.contains(symbol.name);
  return symbol.name != "main" && (is_shared || symbol.is_undefined()) ? "extern \"C\" " : "";
}

class Linker {
 public:
  explicit Linker(Unit& unit) : unit_(unit), program_(unit.program) {}

  void run() {
    for (const Declaration* declared : unit_.tree.globals) {
      if (declared->symbol == nullptr) continue;
      const auto [written, declarator] = unit_.declaration_of(*declared);
      if (written == nullptr) continue;
      program_.attempt([&, written = written, declarator = declarator] {
        if (is_declared_for_us(program_, *declared->symbol)) {
          declarator->is_removed = true;
        } else if (declared->is_function()) {
          function(*declared, *written, *declarator);
        } else {
          variable(*declared, *written, *declarator);
        }
      });
    }
    declare_before_use();
  }

 private:
  void note_declared(const Symbol& symbol, int token) {
    const auto [first, is_new] = declared_at_.emplace(&symbol, token);
    first->second = std::min(first->second, token);
  }

  void function(const Declaration& declared, const WrittenDeclaration& written,
                Declarator& declarator) {
    const Symbol& symbol = *declared.symbol;
    const std::string linkage = linkage_of(program_, symbol);
    if (!has_word(unit_, written, "static")) declarator.prefix = linkage;
    if (declared.body != nullptr) return definition(declared, written, declarator);

    const Type& real = *symbol.type.type;
    const bool is_outer = written.context == WrittenDeclaration::kFile;
    const bool lacks_parameters =
        !declared.type->knows_parameters && declarator.parameters != kNoToken;
    const bool agrees = lacks_parameters
                            ? is_same_type(*declared.type->target.type, *real.target.type)
                            : is_same_type(*declared.type.type, real);
    declarator.is_removed = !agrees || (!is_outer && !linkage.empty());
    if (declarator.is_removed) return;
    if (is_outer) note_declared(symbol, declarator.name);
    if (!is_outer) declared_in_block_.insert(&declared);
    if (lacks_parameters) {
      const int close = unit_.tokens.partner(declarator.parameters);
      unit_.edits.erase({declarator.parameters + 1, close - 1});
      unit_.edits.after({declarator.parameters, close}, declarator.parameters,
                        parameters_of(symbol, declarator.name));
    }
  }

  [[nodiscard]] std::string parameters_of(const Symbol& symbol, int token) const {
    if (!symbol.type->knows_parameters) return "...";
    std::string text;
    for (const Qualified parameter : symbol.type->parameters) {
      text += (text.empty() ? "" : ", ") +
              must_spell(unit_, token, {parameter.type, parameter.parallel});
    }
    return text + (symbol.type->is_variadic ? ", ..." : "");
  }

  void definition(const Declaration& function, const WrittenDeclaration& written,
                  const Declarator& declarator) {
    const Symbol& symbol = *function.symbol;
    const Tokens& tokens = unit_.tokens;
    note_declared(symbol, declarator.name);
    const auto is_widened = [&](const Declaration* parameter) {
      const WrittenDeclaration* own = unit_.declaration_of(*parameter).declaration;
      const bool is_int = own == nullptr || own->type.is_empty() ||
                          (own->type.first == own->type.last && tokens.is(own->type.first, "int"));
      return is_int && parameter->type->is_integer() && parameter->type->size > 4;
    };
    if (function.type->target.type == frontends::pointer_carrier() ||
        std::ranges::any_of(function.parameters, is_widened)) {
      tokens.refuse(
          declarator.name,
          fmt::format(
              "'{}' takes or gives a pointer or a double as an 'int', which is too narrow in C++",
              symbol.name),
          "declare the parameter or the result with its real type, or use <stdarg.h>");
    }
    for (int token = written.specifiers.first; token <= written.specifiers.last; ++token) {
      // Other files call it, so it must be compiled here; or `fusable` has the word already.
      if ((symbol.is_external || unit_.fusable.contains(&symbol)) &&
          tokens.is(token, "inline", "__inline", "__inline__"))
        unit_.edits.erase({token, token});
      if (symbol.name == "main" && tokens.is(token, "void")) unit_.edits.replace(token, "int");
    }
    check_plain_calls(function, declarator);
    if (symbol.is_visible) {
      unit_.edits.wrap({written.specifiers.first, written.last}, "",
                       fmt::format("\nVISIBLE({});", symbol.name));
    }
  }

  /// Refuses a function that plain C may call directly, and would call in another way than C++.
  void check_plain_calls(const Declaration& function, const Declarator& declarator) const {
    const Symbol& symbol = *function.symbol;
    const auto refuse = [&](std::string_view reason, const std::string& help) {
      unit_.tokens.refuse(declarator.name,
                          fmt::format("plain C may call '{}', {}", symbol.name, reason), help);
    };
    if (program_.has_c_header && frontends::is_exported(symbol, program_.environment) &&
        !has_parallel_parts(symbol.type) && program_.taken.contains(symbol.name)) {
      refuse("but C++ or its library has a use for that name", "rename it");
    }
    if (!declarator.prefix.starts_with("extern") || (program_.is_mpl() && !program_.has_c_header) ||
        has_parallel_parts(symbol.type)) {
      return;
    }
    if (function.type->target->is_long && program_.linked.long_bits == 32) {
      refuse("whose 'long' result has another width there",
             "make it 'static', give it an 'int' result, or port with --long=64");
    }
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
      const ir::Type own = function.parameters[index]->type->scalar;
      if (ir::is_float(own) && function.passed_types[index]->scalar != own) {
        refuse("and would pass its 'float' as a 'double'",
               "make it 'static', or give its definition a prototype");
      }
    }
  }

  /// Of several tentative definitions one stays, or all do as one inline variable.
  void variable(const Declaration& declared, const WrittenDeclaration& written,
                Declarator& declarator) {
    const Symbol& symbol = *declared.symbol;
    const bool is_outer = written.context == WrittenDeclaration::kFile;
    if (!symbol.is_external) {
      // C++ cannot declare a static variable before it defines it.
      declarator.is_removed = !is_outer || (&declared != symbol.definition);
      if (!declarator.is_removed && !has_word(unit_, written, "static"))
        declarator.prefix = "static ";
      return;
    }
    if (declared.strength == Declaration::kDeclared) return;
    const auto place = [&](const Declaration* one) {
      const auto line = program_.environment.diagnostics.source(one->position).line(one->position);
      return std::pair(std::filesystem::weakly_canonical(line.file), line.number);
    };
    const bool is_in_shared_header =
        std::ranges::any_of(symbol.declarations, [&](const Declaration* other) {
          return other->position.source != declared.position.source && !other->is_implicit &&
                 place(other) == place(&declared);
        });
    const bool is_shared = std::ranges::any_of(symbol.declarations, [&](const Declaration* other) {
      return other->position.source != declared.position.source;
    });
    if (is_in_shared_header && place(symbol.definition) == place(&declared)) {
      declarator.prefix = "inline ";
    } else if (&declared != symbol.definition ||
               (declared.type.is_const && (is_shared || symbol.is_visible) &&
                declared.initializer)) {
      declarator.prefix = "extern ";
    }
  }

  void declare_before_use() {
    std::vector<std::pair<int, const Declaration*>> uses;
    for (const Expression& node : unit_.tree.expressions) {
      const auto* name = node.as<expr::Name>();
      const int token = unit_.tokens.at(node.position.caret);
      if (name != nullptr && token != kNoToken) uses.emplace_back(token, name->declaration);
    }
    std::ranges::sort(uses);
    for (const auto& [token, declared] : uses) {
      const Symbol* symbol = declared->symbol;
      if (symbol == nullptr || !declared->is_function() || is_declared_for_us(program_, *symbol) ||
          declared_in_block_.contains(declared)) {
        continue;
      }
      const auto known = declared_at_.find(symbol);
      if (known != declared_at_.end() && known->second < token) continue;
      note_declared(*symbol, token - 1);
      program_.attempt([&, token = token] {
        const std::string declarator =
            fmt::format("{}({})", program_.name_for(symbol->name), parameters_of(*symbol, token));
        unit_.openings[unit_.written.outermost_round(token)] +=
            linkage_of(program_, *symbol) +
            must_spell(unit_, token, symbol->type->target, declarator) + ";\n";
      });
    }
  }

  Unit& unit_;
  const Program& program_;
  std::map<const Symbol*, int> declared_at_;
  std::set<const Declaration*> declared_in_block_;
};

}  // namespace

void rewrite_linkage(Unit& unit) { Linker(unit).run(); }

}  // namespace lockstep::port
