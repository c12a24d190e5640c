/* Printing through IBM's simulator, which is ordinary printing here. */
#pragma once

#include <stdio.h>

#define sim_printf printf
