// Settles which edits go into the definitions of macros, and which uses are spelled out.
#include <algorithm>
#include <utility>

#include "port/text/edits.h"

namespace lockstep::port {
namespace {

/// The comments of a stretch of text that is about to go.
std::string comments_in(std::string_view text) {
  std::string comments;
  for (auto at = text.find("/*"); at != std::string_view::npos; at = text.find("/*", at)) {
    const std::size_t end = text.find("*/", at + 2);
    if (end == std::string_view::npos) break;
    comments += " " + std::string(text.substr(at, end + 2 - at));
    at = end + 2;
  }
  return comments;
}

}  // namespace

Edits::Change Edits::change_in_place(const Piece& piece) const {
  Change change = piece.change;
  if (!piece.is_expanded || change.instead) return change;
  change.instead.emplace();
  for (const Piece* child : piece.children) print(*child, piece.span, *change.instead);
  const Writing& use = piece.writing;
  *change.instead +=
      comments_in(std::string_view(piece.file->text()).substr(use.begin, use.end - use.begin));
  return change;
}

/// Spells out the innermost use of a macro round the piece that stands in the text of a file, and
/// is not spelled out yet. Says whether there is one.
bool Edits::expand_round(Piece& piece) {
  for (Piece* outer = piece.parent; outer->parent != nullptr; outer = outer->parent) {
    if (is_foreign(*outer)) continue;
    const bool was_expanded = std::exchange(outer->is_expanded, true);
    if (is_use_in_text(*outer) && !was_expanded) return true;
  }
  return false;
}

bool Edits::is_use_in_text(const Piece& piece) {
  return piece.writing.kind == Writing::kMacro && piece.file != nullptr &&
         !piece.writing.is_in_definition && !is_foreign(piece);
}

void Edits::refuse_shared(const Piece& piece) const {
  tokens_.refuse(piece.span.first,
                 "this text is read more than once, and each time needs other C++",
                 "give each use a copy of its own");
}

/// Finds the pieces whose text stays where it was written.
void Edits::collect(Piece& piece, Instances& instances) {
  const bool is_printed = piece.parent != nullptr && piece.parent->is_expanded;
  const bool has_own_text = piece.parent != nullptr && !is_printed;
  if (has_own_text && piece.file != nullptr) {
    instances[{piece.file, piece.writing.begin, piece.writing.end}].push_back(
        {this, &piece, change_in_place(piece)});
  }
  if (piece.change.instead) return;
  for (Piece* child : piece.children) {
    // Of a use that is spelled out, only the macros with no arguments and no edits keep their
    // names.
    if (piece.is_expanded && !is_bare_name(*child) && !is_foreign(*child))
      child->is_expanded = true;
    if (!(piece.is_expanded && is_foreign(*child))) collect(*child, instances);
  }
}

std::vector<Edits::Expansion> Edits::apply(const std::vector<Edits*>& sources) {
  const auto is_live = [](const Piece& piece) {
    for (const Piece* outer = piece.parent; outer != nullptr; outer = outer->parent) {
      if (outer->change.instead) return false;
    }
    return piece.parent != nullptr && !piece.parent->is_expanded &&
           !piece.writing.is_in_system_header;
  };
  for (Edits* source : sources) {
    for (Piece& piece : source->pieces_) {
      if (!is_live(piece) || is_foreign(*piece.parent)) continue;
      const bool is_made_up = piece.file == nullptr;
      // An argument that the macro turns into a string must keep its text.
      const bool quotes_edits =
          is_made_up && source->tokens_.is_string(piece.span.first) &&
          piece.parent->parent != nullptr &&
          std::ranges::any_of(piece.parent->parent->children, [](const Piece* one) {
            return one->writing.kind != Writing::kToken && is_changed(*one);
          });
      if (piece.must_move || quotes_edits || (is_made_up && piece.change != Change{})) {
        // Another piece may have had the same use spelled out already.
        bool is_in_use = false;
        for (const Piece* outer = piece.parent; outer->parent != nullptr; outer = outer->parent)
          is_in_use |= is_use_in_text(*outer);
        if (!is_in_use) source->refuse_shared(piece);
        expand_round(piece);
      }
    }
  }

  Instances instances;
  for (bool is_settled = false; !is_settled;) {
    instances.clear();
    for (Edits* source : sources) source->collect(source->pieces_.front(), instances);
    is_settled = true;
    for (auto& [place, all] : instances) {
      std::map<Change, int> votes;
      for (const Instance& instance : all) ++votes[instance.change];
      if (votes.size() == 1) continue;
      is_settled = false;
      const Change usual =
          std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; })->first;
      bool has_expanded = false;
      for (const Instance& instance : all) {
        if (instance.change != usual && is_live(*instance.piece))
          has_expanded |= expand_round(*instance.piece);
      }
      const auto odd = std::ranges::find_if(all, [&](auto& one) { return one.change != usual; });
      if (!has_expanded) odd->source->refuse_shared(*odd->piece);
      // The uses that are left may agree now.
      break;
    }
  }

  std::vector<Expansion> expansions;
  for (const auto& [place, all] : instances) {
    const auto& [source, piece, change] = all.front();
    if (change == Change{}) continue;
    const Writing& writing = piece->writing;
    piece->file->add({writing.begin, writing.end, change.before, change.instead, change.after});
    if (!piece->is_expanded) continue;
    const std::string use = piece->file->text().substr(writing.begin, writing.end - writing.begin);
    expansions.push_back(
        {source->tokens_.position(piece->span.first), use.substr(0, use.find_first_of("( "))});
  }
  return expansions;
}

}  // namespace lockstep::port
