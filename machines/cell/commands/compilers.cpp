#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "driver/errors.h"
#include "machines/cell/commands/clang.h"
#include "machines/cell/commands/commands.h"
#include "machines/cell/runtime/image_file.h"
#include "machines/common/commands/compiler.h"

namespace lockstep::driver::cell {
namespace {

using cross::GccCommand;
using cross::Input;

/// The libraries that the model stands for, whether named by `-l` or by their place in the SDK.
bool is_sdk_library(const Input& input) {
  static const std::set<std::string> kNames{
      "spe",   "spe2", "misc", "simdmath", "sync",    "vector", "gmath", "sputimer",
      "massv", "c",    "g",    "m",        "pthread", "stdc++", "numa",  "sim"};
  if (input.text.starts_with("-l")) return kNames.contains(input.text.substr(2));
  const std::string stem = Path(input.text).stem();
  return input.kind == Input::Kind::kFile && stem.starts_with("lib") &&
         kNames.contains(stem.substr(3)) && !std::filesystem::exists(input.text);
}

/// What only the Cell's linkers know, and what would break the model's own layout.
bool is_target_link_option(const Input& input) {
  static const Arguments kPrefixes{"-static",
                                   "-Wl,-N",
                                   "-Wl,-m",
                                   "-Wl,-q",
                                   "-Wl,--stack-",
                                   "-Wl,--emit-",
                                   "-Wl,--auto-overlay",
                                   "-Wl,--local-store"};
  return std::ranges::any_of(kPrefixes,
                             [&](const std::string& each) { return input.text.starts_with(each); });
}

GccCommand read_command(const Arguments& arguments, bool is_cxx) {
  GccCommand command = cross::read_gcc_command(arguments, is_cxx);
  std::erase_if(command.inputs, is_sdk_library);
  std::erase_if(command.inputs, is_target_link_option);
  command.options = clang_options(command.options, is_cxx);
  return command;
}

bool has_input(const cross::Link& link, const std::string& text) {
  return std::ranges::count(link.inputs, text, &Input::text) != 0;
}

/// Every object of ours has the section that names its target.
void refuse_objects_of_the_pc(const cross::Link& link, Target target) {
  for (const Input& input : link.inputs) {
    if (!input.text.ends_with(".o") || !std::filesystem::exists(input.text) ||
        read_file(input.text).find(".lockstep.targets") != std::string::npos) {
      continue;
    }
    throw Error(fmt::format("'{}' is not Cell code of this release; compile it again with {}",
                            input.text, target == Target::kSpu ? "spu-gcc" : "ppu-gcc"));
  }
}

/// Links with the host's gcc. `libraries` are the model's, and those of them that are Cell code.
void link_for(Target target, cross::Link link, Arguments options, const Arguments& libraries) {
  refuse_objects_of_the_pc(link, target);
  link.compiler = {"gcc"};
  if (has_input(link, "-r")) {
    cross::link_with(link, {});
    return;
  }
  // A program may define a function of the C library itself. And under -fgnu89-inline, a C99 inline
  // function in a header is defined by every file that has it.
  append(options, {"-Wl,--allow-multiple-definition,-u,__lockstep_relocate",
                   fmt::format("-Wl,--defsym,\"{}\"=0", lockstep::cell::mark_of(target)), "-L",
                   sdk_directory() / "lib", "-Wl,--start-group"});
  append(options, libraries);
  append(options, {"-lcell-bridge", "-Wl,--end-group,--as-needed", "-lbacktrace", "-lgomp",
                   "-lstdc++", "-lgcc_s", "-lm", "-pthread"});
  cross::link_with(link, options);
}

/// The loader puts a library where it asks to be if that is free, and 32-bit pointers must reach
/// it.
std::string low_place_for(const Path& library) {
  constexpr std::size_t kFirst = 0x50000000;
  constexpr std::size_t kPlaces = 128;
  constexpr std::size_t kStep = 0x200000;
  const std::size_t place = std::hash<std::string>()(library.filename()) % kPlaces;
  return fmt::format("-Wl,-Ttext-segment={:#x}", kFirst + (place * kStep));
}

void link_ppu_program(const cross::Link& link, Target target) {
  const std::string library = target == Target::kPpu32 ? "-lcell-ppu32" : "-lcell-ppu64";
  if (has_input(link, "-shared")) {
    // It gets the model from the program that uses it.
    link_for(target, link, {low_place_for(link.output)}, {library});
  } else {
    link_for(target, link,
             {"-no-pie", "-rdynamic", "-Wl,--wrap=__libc_start_main,-u,pthread_create"},
             {library, "-lspe-model"});
  }
}

void link_spu_program(cross::Link link) {
  if (has_input(link, "-r")) {
    link_for(Target::kSpu, link, {}, {});
    return;
  }
  const Path output = std::exchange(link.output, link.scratch / "program");
  link_for(Target::kSpu, link,
           {"-shared", "-nostartfiles", "-T", sdk_directory() / "lib/image.ld",
            "-Wl,-z,defs,-z,norelro,-Bsymbolic,-e,__lockstep_standalone,-u,__lockstep_image"},
           {"-lcell-spu", "-lspu"});
  write_file(output, lockstep::cell::seal_image(read_file(link.output)));
  if (std::filesystem::is_regular_file(output)) {
    std::filesystem::permissions(output, std::filesystem::status(link.output).permissions());
  }
}

int compile_for_ppu(const Arguments& arguments, bool is_cxx, Target target) {
  const GccCommand command = read_command(arguments, is_cxx);
  for (const std::string& word : arguments) {
    if (word == "-m32" || word == "-q32") target = Target::kPpu32;
    if (word == "-m64" || word == "-q64") target = Target::kPpu64;
  }
  cross::Compiler compiler = clang_for(target, command.options, is_cxx);
  if (command.has("-maltivec")) {
    append(compiler.preprocessor_options, {"-D__ALTIVEC__", "-D__VEC__=10206"});
  }
  compiler.link = [&](const cross::Link& link) { link_ppu_program(link, target); };
  return cross::run_compiler(compiler, command);
}

int compile_for_spu(const Arguments& arguments, bool is_cxx) {
  const GccCommand command = read_command(arguments, is_cxx);
  cross::Compiler compiler = clang_for(Target::kSpu, command.options, is_cxx);
  compiler.link = link_spu_program;
  return cross::run_compiler(compiler, command);
}

Arguments with_intrinsics(Arguments arguments) {
  append(arguments, {"-include", "spu_intrinsics.h"});
  return arguments;
}

}  // namespace

int ppu_gcc(const Arguments& arguments) {
  return compile_for_ppu(arguments, false, Target::kPpu64);
}
int ppu_gxx(const Arguments& arguments) { return compile_for_ppu(arguments, true, Target::kPpu64); }
int ppu32_gcc(const Arguments& arguments) {
  return compile_for_ppu(arguments, false, Target::kPpu32);
}
int ppu32_gxx(const Arguments& arguments) {
  return compile_for_ppu(arguments, true, Target::kPpu32);
}
int spu_gcc(const Arguments& arguments) { return compile_for_spu(arguments, false); }
int spu_gxx(const Arguments& arguments) { return compile_for_spu(arguments, true); }

/// With IBM's own compiler the intrinsics need no header.
int spu_xlc(const Arguments& arguments) { return spu_gcc(with_intrinsics(arguments)); }
int spu_xlcxx(const Arguments& arguments) { return spu_gxx(with_intrinsics(arguments)); }

cross::NativeSdk native_sdk() {
  return {.libraries = {"-lspe", "-lspe2"},
          .folders = {sdk_directory(), "/opt/cell/", "/cell-sdk/"},
          .headers = {"libspe.h", "libspe2.h", "libspe2-types.h", "libspe2_types.h", "cbea_map.h",
                      "cbe_mfc.h", "malloc_align.h", "free_align.h", "libmisc.h"},
          .gcc = ppu32_gcc,
          .gxx = ppu32_gxx};
}

}  // namespace lockstep::driver::cell
