// Old programs copy between blocks that overlap, so uniform copies go to functions that allow it,
// as those of a translated program do. Nothing may include <string.h> before this does.
#pragma once

#pragma redefine_extname memcpy memmove
#pragma redefine_extname memccpy lockstep_memccpy_64
#pragma redefine_extname stpcpy lockstep_stpcpy_64
#pragma redefine_extname strcat lockstep_strcat_64
#pragma redefine_extname strcpy lockstep_strcpy_64
#pragma redefine_extname strncat lockstep_strncat_64
#pragma redefine_extname strncpy lockstep_strncpy_64

#include <string.h>
