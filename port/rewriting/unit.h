// What the rewrites of a program share.
#pragma once

#include <deque>
#include <set>

#include "port/analysis/effects.h"
#include "port/rewriting/host_names.h"
#include "port/syntax/declarations.h"
#include "port/text/edits.h"

namespace lockstep::port {

struct Unit;

struct Program {
  const frontends::LinkedUnits& linked;
  const frontends::Environment& environment;
  const HostNames& host;
  /// Whether plain C may call what a Cn program defines.
  bool has_plain_callers;
  /// Whether it has no `main`, so that other C++ may call it.
  bool is_library;
  /// Whether it is a Cn program, which a host may load through CSAPI.
  bool is_loadable;
  bool has_c_header;
  bool shows_fusion;
  Effects effects{linked};
  SourceFiles files{};
  std::deque<Unit> units{};

  /// The names that C++ or the library has a use for, which get an underscore.
  std::set<std::string, std::less<>> taken{};
  /// Where operators were written that some use of their macro needs in a parallel form.
  std::set<std::pair<std::string, std::uint32_t>> parallel_operators{};

  [[nodiscard]] bool is_mpl() const { return environment.language.skips_idle_code; }
  [[nodiscard]] std::string parallel_word() const {
    return std::string(environment.language.parallel_word);
  }
  [[nodiscard]] std::string name_for(std::string_view name) const {
    return std::string(name) + (taken.contains(name) ? "_" : "");
  }

  void report(const Refusal& refusal) const;
  void remark(Position position, const std::string& text) const;

  /// Runs one piece of work. What it refuses is reported, and the next piece is tried.
  template <class Work>
  void attempt(const Work& work) const {
    try {
      work();
    } catch (const Refusal& refusal) {
      report(refusal);
    }
  }
};

/// One source, with all that it includes.
struct Unit {
  Unit(Program& program, const frontends::TranslationUnit& tree, std::string file);

  Program& program;
  const frontends::TranslationUnit& tree;
  std::string file;  ///< The source itself.
  Tokens tokens;
  Edits edits;
  Declarations written;
  /// The lines to add before a declaration or a statement, by its first token. They come last.
  std::map<int, std::string> openings;
  std::set<const Symbol*> fusable;

  /// These refuse what the front end has made up.
  [[nodiscard]] int token_at(Position position) const;
  [[nodiscard]] Span span_of(const Expression& node) const;
  [[nodiscard]] Span span_of(const Statement& node) const;
  /// Without the parentheses round it.
  [[nodiscard]] Span bare_span_of(const Expression& node) const {
    return tokens.without_parentheses(span_of(node));
  }

  /// Null for what is not in the user's own text.
  [[nodiscard]] Declarations::Found declaration_of(const Declaration& declared) const;

  /// Makes the tokens the argument of a function, in the parentheses that they have if they do.
  void call(std::string_view function, Span argument);
};

}  // namespace lockstep::port
