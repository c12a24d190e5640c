// Edits of preprocessed tokens, and how they find their way back into the files.
//
// The uses of macros make the tokens a tree. A use holds the pieces of its macro's definition, and
// a parameter holds those of its argument. An edit goes to a piece, and so to the text where that
// was written. All the pieces that one text gives must get the same edit. Where they do not, the
// odd ones are spelled out where their macro is used.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "port/text/source_files.h"
#include "port/text/tokens.h"

namespace lockstep::port {

class Edits {
 public:
  Edits(const Tokens& tokens, SourceFiles& files);

  /// An edit that is made later goes round those that were made earlier. A newline in any text
  /// brings the indentation of the line at which the tokens start.
  void wrap(Span span, const std::string& before, const std::string& after);
  void insert_before(int token, const std::string& text) { wrap({token, token}, text, ""); }
  void replace(int token, const std::string& text) { replace({token, token}, token, text); }
  /// Takes the edits that the tokens have had too. Comments between them stay.
  void erase(Span span);

  /// The parts of one edit of `whole` that brings brackets or commas, and so must all go into one
  /// macro's definition, or all outside it.
  void before(Span whole, int token, const std::string& text);
  void after(Span whole, int token, const std::string& text);
  void replace(Span whole, int token, const std::string& text);

  /// Gives other names to the uses of some macros of lockstep's own headers.
  void rename_foreign_macros(
      const std::function<std::optional<std::string>(std::string_view)>& rename);

  /// Puts the tokens' lines one level deeper, between two new ones.
  void nest(Span span, const std::string& opening, const std::string& closing);
  /// What one level of nesting adds to a line's indentation in the token's file.
  [[nodiscard]] std::string indentation_step(int token) const;

  [[nodiscard]] bool is_edited(int token) const { return is_changed(*leaves_.at(token)); }
  /// The tokens as they are edited so far, on one line.
  [[nodiscard]] std::string text(Span span) const;

  struct Expansion {
    Position position;
    std::string macro;
  };

  /// Hands the edits of all the sources of a program to the files. Throws Refusal.
  static std::vector<Expansion> apply(const std::vector<Edits*>& sources);

 private:
  struct Change {
    std::string before{};
    std::optional<std::string> instead{};
    std::string after{};

    auto operator<=>(const Change&) const = default;
  };

  struct Piece {
    Writing writing{};
    SourceFile* file = nullptr;  ///< Null if the text cannot be edited.
    Span span{};
    Piece* parent = nullptr;
    std::vector<Piece*> children{};
    Change change{};
    bool is_expanded = false;
    bool must_move = false;  ///< Its edit cannot stand where it was written.
  };

  struct Instance {
    Edits* source;
    Piece* piece;
    Change change;
  };
  using Instances =
      std::map<std::tuple<SourceFile*, std::uint32_t, std::uint32_t>, std::vector<Instance>>;

  // edits.cpp
  [[nodiscard]] Piece* common_parent(Span span) const;
  template <class Fits>
  Piece* piece_of(Span whole, int token, const std::string& text, Fits fits);
  [[nodiscard]] std::string laid_out(const Piece& piece, int token, std::string text) const;
  void print(const Piece& piece, Span span, std::string& out) const;
  [[nodiscard]] std::string written(const Piece& piece) const;
  static bool is_changed(const Piece& piece);
  static bool is_foreign(const Piece& piece);
  static bool is_bare_name(const Piece& piece);

  // macros.cpp
  void collect(Piece& piece, Instances& instances);
  static bool expand_round(Piece& piece);
  static bool is_use_in_text(const Piece& piece);
  [[noreturn]] void refuse_shared(const Piece& piece) const;
  [[nodiscard]] Change change_in_place(const Piece& piece) const;

  const Tokens& tokens_;
  std::deque<Piece> pieces_;
  std::vector<Piece*> leaves_;
};

}  // namespace lockstep::port
