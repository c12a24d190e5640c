#pragma once

#include "port/port.h"
#include "port/rewriting/unit.h"

namespace lockstep::port {

/// The files of the new folder: the edited ones, the plain sources, and CMakeLists.txt.
Port assemble(Program& program, const Request& request);

}  // namespace lockstep::port
