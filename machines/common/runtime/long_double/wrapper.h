// A wrapper is written in assembly, so that it can pass on any arguments as they lie on the stack.
#pragma once

#include "machines/common/runtime/long_double/functions.h"

/// Defines the wrapper of `name`, which runs `instructions` and then jumps to `target`.
// clang-format off
#define WRAPPER(name, instructions, target)             \
  asm(".pushsection .text\n"                            \
      ".globl __wrap_" #name "\n"                       \
      ".hidden __wrap_" #name "\n"                      \
      "__wrap_" #name ":\n"                             \
      instructions                                      \
      "call 1f\n"                                       \
      "1: pop %eax\n"                                   \
      "add $_GLOBAL_OFFSET_TABLE_ + (. - 1b), %eax\n"   \
      "jmp *" #target "@GOT(%eax)\n"                    \
      ".popsection");
// clang-format on

#define FORWARD(name, target) WRAPPER(name, "", target)
