// Copies between planes, for the library's own sources. They are compiled for each vector width.
#pragma once

#include "state.h"

namespace lockstep::port {

/// Sets to[p] to from[owner[p]] for each active PE p, or with no `owner` to from[p]. The planes
/// have elements of `bytes`, and are apart.
void move_plane(int bytes, void* to, const void* from, const int* owner);

}  // namespace lockstep::port
