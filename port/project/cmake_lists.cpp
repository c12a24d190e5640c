#include "port/project/cmake_lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "port/text/pattern.h"

namespace lockstep::port {
namespace {

/// One argument of a CMake command, whatever characters it has.
std::string cmake_word(const std::string& text) {
  if (!search("^[-+=,./_A-Za-z0-9]+$", text).empty()) return text;
  std::string escaped;
  for (const char letter : text) {
    if (letter == '\\' || letter == '"' || letter == '$' || letter == ';') escaped += '\\';
    escaped += letter;
  }
  return '"' + escaped + '"';
}

template <class Words>
std::string listed(const Words& words) {
  std::string text;
  for (const auto& word : words) text += " " + cmake_word(word);
  return text;
}

/// CMake keeps a few names for itself, and allows only these characters.
std::string target_name(const std::string& name) {
  static const std::set<std::string> kReserved = {"all",  "clean",   "help",      "install",
                                                  "test", "package", "preinstall"};
  std::string plain = name;
  std::ranges::replace_if(
      plain, [](char letter) { return search("[-+._A-Za-z0-9]", {&letter, 1}).empty(); }, '_');
  return kReserved.contains(plain) ? plain + "_program" : plain;
}

std::string plain_c_lines(const Request& request, const Build& build, const std::string& target) {
  if (build.plain.empty()) return "";
  std::vector<std::string> macros = request.sources.front().preprocessor_options;
  std::erase_if(macros, [](const std::string& option) {
    return !option.starts_with("-D") && !option.starts_with("-U");
  });
  std::string lines = fmt::format(R"(
# The plain sources, with C as it was in their day.
add_library({0}_plain OBJECT{1})
target_link_libraries({0}_plain PRIVATE lockstep::runtime)
target_compile_options({0}_plain PRIVATE{2}
  "$<$<COMPILE_LANGUAGE:C>:-fcommon;-Wno-implicit-int;-Wno-implicit-function-declaration>"
  "$<$<COMPILE_LANGUAGE:C>:-Wno-error=int-conversion;-Wno-error=incompatible-pointer-types>")
target_sources({0} PRIVATE $<TARGET_OBJECTS:{0}_plain>)
)",
                                  target, listed(build.plain), listed(macros));
  if (build.plain_include_folders.empty()) return lines;
  return lines + fmt::format("target_include_directories({}_plain PRIVATE{})\n", target,
                             listed(build.plain_include_folders));
}

}  // namespace

std::string cmake_lists(const Request& request, const Build& build) {
  const std::string target = target_name(build.name);
  std::string text =
      fmt::format(R"(cmake_minimum_required(VERSION 3.20)
project({0} {1}CXX)
find_package(lockstep REQUIRED)

if(NOT CMAKE_BUILD_TYPE)
  add_compile_options({2})
endif()
set(PROCESSOR_OPTIONS {3} CACHE STRING "What chooses the vector instructions")

add_{4}({0}{5})
target_link_libraries({0} {6} lockstep::runtime{7})
target_compile_options({0} PRIVATE ${{PROCESSOR_OPTIONS}} -fsigned-char)
)",
                  target, build.plain.empty() ? "" : "C ", fmt::join(request.optimization, " "),
                  fmt::format("\"{}\"", fmt::join(request.processor_options, ";")),
                  build.is_program ? "executable" : "library", listed(build.ported),
                  build.is_program ? "PRIVATE" : "PUBLIC", listed(request.link_options));
  if (target != build.name)
    text += fmt::format("set_target_properties({} PROPERTIES OUTPUT_NAME {})\n", target,
                        cmake_word(build.name));
  if (!build.include_folders.empty()) {
    text += fmt::format("target_include_directories({} PRIVATE{})\n", target,
                        listed(build.include_folders));
  }
  if (!build.exact_functions.empty()) {
    text += fmt::format(
        "# The compiler's own forms of these may differ in the last bit, or where blocks overlap.\n"
        "target_compile_options({} PRIVATE -fno-builtin-{})\n",
        target, fmt::join(build.exact_functions, " -fno-builtin-"));
  }
  return text + plain_c_lines(request, build, target);
}

}  // namespace lockstep::port
