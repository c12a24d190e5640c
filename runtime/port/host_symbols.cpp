#include "runtime/port/host_symbols.h"

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "runtime/port/state.h"

namespace lockstep::port {
namespace {

std::vector<Symbol>& symbols() {
  static auto* const all = new std::vector<Symbol>;
  return *all;
}

}  // namespace

bool add_host_symbols(std::initializer_list<Symbol> more) {
  symbols().insert(symbols().end(), more);
  return true;
}

void await_host() {
  // The port has put an underscore after a name that C++ takes, but the host knows the old one.
  static auto* const old_names = new std::deque<std::string>;
  std::vector<Symbol> all = symbols();
  for (Symbol& symbol : all) {
    std::string name = symbol.name;
    if (!name.ends_with('_')) continue;
    name.pop_back();
    if (std::ranges::find(symbols(), name, &Symbol::name) == symbols().end())
      symbol.name = old_names->emplace_back(name).c_str();
  }
  runtime::clearspeed::await_host(machine, all.data(), all.data() + all.size());
}

}  // namespace lockstep::port
