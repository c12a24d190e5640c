#pragma once

#include "port/project/layout.h"
#include "port/rewriting/unit.h"

namespace lockstep::port {

/// Drops the dialect's own headers, and rewrites the directives that C++ would take differently.
void rewrite_directives(const Program& program, const Layout& layout, const Path& path,
                        SourceFile& file);

/// Adds the library's header and what goes with it. Only the first source names the machine.
void add_preamble(const Program& program, const Request& request, SourceFile& source,
                  bool is_first);

/// Ends a source of a Cn program with the list of its mono variables that a host may ask for.
void add_host_symbols(const Unit& unit, SourceFile& source);

}  // namespace lockstep::port
