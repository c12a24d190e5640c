// What a program finds without defining it: the contract between the library's tables and the
// front end. Nothing here knows Clang.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "ir/builder.h"

namespace lockstep::frontends {

/// A call that is being expanded.
struct Invocation {
  ir::Builder& builder;
  /// Each has the type of its parameter, or its promoted type if it stands for `...`. A uniform
  /// one is not broadcast. They are not saved in temporaries unless a later argument could change
  /// them, because a swazzle evaluates its argument on other PEs.
  std::vector<ir::Expr> arguments;
  /// Gives that many bytes of uniform memory, which last until the calling function returns.
  std::function<ir::Expr(const ir::Expr& bytes)> allocate{};
  /// The size of the scalars in the blocks that the arguments point at, as far as their types show.
  int element_size = 4;
};

/// Adds a call's statements and gives its value, or null for `void`. The front end converts the
/// value to the declared type, from kBool too, and broadcasts it if that type is parallel.
using Expansion = std::function<ir::Expr(Invocation&)>;

/// A function of the host's libc or of the runtime. A parameter or result declared `long` or
/// `unsigned long` travels as the host's, in 64 bits; the arguments for `...` are only promoted.
struct Import {
  std::string symbol;
  bool is_pure = false;
  bool returns_twice = false;
};

/// A function that is written in C with the dialect's keywords. Its file is translated with the
/// program's dialect and `long`, when first needed; its functions are Function::is_library.
struct Body {
  std::string file;    ///< Relative to share/lockstep.
  std::string symbol;  ///< Its name there.
};

/// Whether a call does something even when no PE is active.
enum class Effects : std::uint8_t { kNone, kUniform };

/// What `T` stands for in a prototype. It is found from the arguments that are declared as `T`:
/// the type of one, unpromoted, or the usual arithmetic conversions of two.
enum class Generic : std::uint8_t {
  kNo,
  kScalar,      ///< Any arithmetic type or pointer.
  kArithmetic,  ///< Any arithmetic type.
  kFloating,    ///< `float` stays, and any other arithmetic type becomes `double`.
};

struct LibraryFunction {
  std::string name;
  /// In the dialect's words, with no semicolon, typedef name or macro: "plural int p_abs(plural
  /// int)". Where an Expansion with no effects has `...`, it takes arguments of either
  /// multiplicity.
  std::string prototype;
  Effects effects;
  std::variant<Expansion, Import, Body> definition;
  Generic generic = Generic::kNo;
};

/// A variable that is at the address which an imported function of no arguments returns.
struct LocatedBy {
  std::string symbol;
};

struct LibraryVariable {
  std::string name;
  std::string declaration;                           ///< Such as "plural int iproc".
  std::variant<ir::Geometry, LocatedBy> definition;  ///< A Geometry is read-only.
};

/// Gives the `char *` to the extra arguments of the variadic function that calls it. The front
/// end defines it, and <stdarg.h> uses it. Each argument is promoted and starts a slot of 8 bytes;
/// an integer is extended to fill its slot, and a struct takes as many as it needs.
inline constexpr std::string_view kExtraArguments = "__lockstep_extra_arguments";

/// A last parameter with this name stands for `...`. <varargs.h> turns `va_alist` into it.
inline constexpr std::string_view kOldStyleEllipsis = "__lockstep_va_alist";

/// The headers hold types and macros only. Functions and variables are declared from here, with
/// or without a header, unless the program defines the name or uses it for something else. To
/// give a function an address, the front end wraps its definition in one.
struct Library {
  std::map<std::string, LibraryFunction, std::less<>> functions;
  /// <math.h> may be moved, repeated or dropped like arithmetic, unless the program looks at
  /// `errno`. In such a program these functions stand for those of the same names.
  std::map<std::string, LibraryFunction, std::less<>> errno_forms;
  std::map<std::string, LibraryVariable, std::less<>> variables;
  /// Declares the struct tags that prototypes use. It is read before each file.
  std::string prelude;
  std::vector<std::pair<std::string, std::string>> macros;  ///< Names and their values.
  /// Relative to share/lockstep, in the order of search. They replace the host's and Clang's.
  std::vector<std::string> header_folders;
};

/// `long_bits` is 32 or 64. Both are in the target lockstep-library.
Library mpl_library(int long_bits);
Library cn_library(int long_bits);

}  // namespace lockstep::frontends
