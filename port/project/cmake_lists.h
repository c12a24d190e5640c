#pragma once

#include <set>

#include "port/port.h"

namespace lockstep::port {

/// What the build of a port is made of. The paths are relative to its folder.
struct Build {
  std::string name;
  bool is_program = false;
  std::vector<Path> ported{};
  std::vector<Path> plain{};
  std::set<Path> include_folders{};
  std::set<Path> plain_include_folders{};
  /// The functions of the C library whose results come from the runtime, and not from the host.
  std::set<std::string> exact_functions{};
};

std::string cmake_lists(const Request& request, const Build& build);

}  // namespace lockstep::port
