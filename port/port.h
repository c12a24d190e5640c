// What the driver sees of `lockstep port`, which edits MPL or Cn into C++ on <lockstep/mpl.hpp> or
// <lockstep/cn.hpp>. docs/port-internals.md says how.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <stdexcept>

#include "frontends/frontend.h"

namespace lockstep::port {

using Path = std::filesystem::path;

struct Request {
  std::vector<frontends::Source> sources;
  frontends::Options options;
  std::vector<Path> plain_sources;
  bool plain_sources_have_main = false;
  /// runtime/port/host_headers.h after the host's preprocessor, with its #define lines.
  std::string host_headers;
  std::optional<ir::Machine> machine;  ///< If it is not the dialect's usual one.
  bool shows_fusion = false;
  bool wants_c_declarations = false;

  // For the build.
  std::vector<std::string> optimization;
  std::vector<std::string> processor_options;
  std::vector<std::string> link_options;
};

struct PortedFile {
  Path place;  ///< Relative to the new folder.
  std::string text;
  bool is_source = false;  ///< In C++ on the library, and compiled on its own.
  std::string origin{};    ///< The name of the user's file; empty if there is none.
  /// For each line, the line of that file.
  std::vector<int> origin_lines{};
};

struct Port {
  std::vector<PortedFile> files;
  std::set<Path> include_folders;
  std::string c_declarations{};  ///< Of what plain C and C++ may call.
};

/// A fault of the project's layout, which no line of the source is to blame for.
struct LayoutError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Messages go to standard error; there is no result after an error.
std::optional<Port> port(const Request& request);

}  // namespace lockstep::port
