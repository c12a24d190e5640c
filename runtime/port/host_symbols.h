// What lets a host load a ported Cn program through csapi.h.
#pragma once

#include <initializer_list>

#include "../clearspeed/image.h"

namespace lockstep::port {

using runtime::clearspeed::Symbol;

bool add_host_symbols(std::initializer_list<Symbol> symbols);

/// If a host has loaded this program, waits until it says to run.
void await_host();

}  // namespace lockstep::port
