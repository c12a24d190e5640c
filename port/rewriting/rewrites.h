// The rewrites, in the order in which each source goes through them.
#pragma once

#include "port/rewriting/unit.h"

namespace lockstep::port {

/// Fills Program::taken.
void find_taken_names(Program& program);
/// Whether the C++ library has a macro or a helper of this name.
bool is_library_word(const Program& program, std::string_view name);

/// Fills Program::parallel_operators.
void find_parallel_operators(Unit& unit);

/// Renames what is taken, and replaces the keywords that C++ does not have.
void rewrite_names(Unit& unit);

/// Gives `long` and its kin the 32 bits that they have in the dialects, in formats too.
void rewrite_long(Unit& unit);

/// Fills Unit::fusable.
void find_fusable_functions(Unit& unit);

/// Statements and expressions, with the initialisers of all variables.
void rewrite_code(Unit& unit);

/// Gives each function one prototype before its first use, and each variable one definition.
void rewrite_linkage(Unit& unit);

/// Turns `plural T` into `plural<T>`, and old-style definitions into new ones.
void rewrite_declarations(Unit& unit);

/// The names for PARALLEL_MEMBERS.
std::vector<std::string> parallel_members(const Program& program);

}  // namespace lockstep::port
