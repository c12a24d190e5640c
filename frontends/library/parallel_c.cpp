// The parallel forms of C's library, which the dialects share under different names.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "frontends/library/expansions.h"
#include "frontends/library/table.h"

namespace lockstep::frontends::library {
namespace {

using ir::Type;

/// Writes the prototypes of one dialect, with short words for the common parallel types.
class Prototypes {
 public:
  explicit Prototypes(std::string_view name_pattern) : name_pattern_(name_pattern) {}

  std::string operator()(std::string_view result, std::string_view name,
                         std::string_view parameters) const {
    std::string text = fmt::format("{} {}({})", result, named(name_pattern_, name), parameters);
    boost::replace_all(text, "TEXT", "$ char *$");
    boost::replace_all(text, "BLOCK", "$ void *$");
    boost::replace_all(text, "SIZE", "$ unsigned long");
    return text;
  }

 private:
  std::string_view name_pattern_;
};

struct StringFunction {
  std::string_view result;
  std::string_view name;
  std::string_view parameters;
  std::string_view same_as{};
};

constexpr StringFunction kStringFunctions[] = {
    {"BLOCK", "memchr", "const BLOCK, $ int, SIZE"},
    {"$ int", "memcmp", "const BLOCK, const BLOCK, SIZE"},
    {"$ int", "bcmp", "const BLOCK, const BLOCK, SIZE", "memcmp"},
    {"BLOCK", "memmove", "BLOCK, const BLOCK, SIZE"},
    {"$ void", "bcopy", "const BLOCK, BLOCK, SIZE"},
    {"SIZE", "strlen", "const TEXT"},
    {"TEXT", "strcpy", "TEXT, const TEXT"},
    {"TEXT", "strncpy", "TEXT, const TEXT, SIZE"},
    {"TEXT", "strcat", "TEXT, const TEXT"},
    {"TEXT", "strncat", "TEXT, const TEXT, SIZE"},
    {"$ int", "strcmp", "const TEXT, const TEXT"},
    {"$ int", "strcoll", "const TEXT, const TEXT", "strcmp"},
    {"$ int", "strncmp", "const TEXT, const TEXT, SIZE"},
    {"$ int", "strcasecmp", "const TEXT, const TEXT"},
    {"$ int", "strncasecmp", "const TEXT, const TEXT, SIZE"},
    {"TEXT", "strchr", "const TEXT, $ int"},
    {"TEXT", "index", "const TEXT, $ int", "strchr"},
    {"TEXT", "strrchr", "const TEXT, $ int"},
    {"TEXT", "rindex", "const TEXT, $ int", "strrchr"},
    {"TEXT", "strstr", "const TEXT, const TEXT"},
    {"SIZE", "strspn", "const TEXT, const TEXT"},
    {"SIZE", "strcspn", "const TEXT, const TEXT"},
    {"TEXT", "strpbrk", "const TEXT, const TEXT"},
    {"TEXT", "strtok", "TEXT, const TEXT"},
};

// These are expanded rather than called, so that uniform addresses stay uniform: the loops then
// move whole planes and need no gather.

ir::Expr expand_memcpy(Invocation& call) {
  const Term to = saved(call, 0);
  for_each_piece(call, {to, saved(call, 1)}, call.arguments.at(2),
                 [&](Type type, const std::vector<ir::Expr>& at) {
                   call.builder.store(at[0], ir::load(type, at[1]));
                 });
  return to;
}

void fill(Invocation& call, const Term& to, const Term& byte, const ir::Expr& count) {
  const Type wide = call.element_size == 8 ? Type::kU64 : Type::kU32;
  const Term pattern = call.builder.save((byte.to(wide) & 0xFF) * 0x0101010101010101, "pattern");
  for_each_piece(call, {to}, count, [&](Type type, const std::vector<ir::Expr>& at) {
    call.builder.store(at[0], pattern.to(type));
  });
}

ir::Expr expand_memset(Invocation& call) {
  const Term to = saved(call, 0);
  fill(call, to, call.arguments.at(1), call.arguments.at(2));
  return to;
}

ir::Expr expand_bzero(Invocation& call) {
  fill(call, saved(call, 0), ir::constant(Type::kI32, 0), call.arguments.at(1));
  return nullptr;
}

/// strtol and its kin. Where the call has no more arguments, there is no end pointer, and base 10.
Expansion parse(Type type) {
  return [type](Invocation& call) {
    std::vector<ir::Expr> arguments = call.arguments;
    if (arguments.size() < 2) arguments.push_back(ir::constant(Type::kPeAddress, 0));
    if (arguments.size() < 3) arguments.push_back(ir::constant(Type::kI32, 10));
    return RuntimeFunction{Role::kParseNumber, "parse_number", "ppp", type}.call(
        call.builder, std::move(arguments));
  };
}

/// The runtime takes the size of `long` before the call's own arguments.
Expansion scan(const Table& table, const char* symbol, std::string_view passing) {
  const ir::Expr long_bytes = ir::constant(Type::kI32, ir::size_of(table.long_type(true)));
  return [=](Invocation& call) {
    call.arguments.insert(call.arguments.begin(), long_bytes);
    return RuntimeFunction{Role::kOther, symbol, passing, Type::kI32}(call);
  };
}

}  // namespace

void add_parallel_c(Table& table, const ParallelNames& names) {
  const Prototypes form(names.plain);
  add_integer_functions(table, names.plain, "$ ");
  add_parallel_math(table, names);

  for (const auto& [result, name, parameters, same_as] : kStringFunctions) {
    table.body(form(result, name, parameters), "strings.inc", same_as.empty() ? name : same_as);
  }
  table.expand(form("BLOCK", "memcpy", "BLOCK, const BLOCK, SIZE"), expand_memcpy);
  table.expand(form("BLOCK", "memset", "BLOCK, $ int, SIZE"), expand_memset);
  table.expand(form("void", "bzero", "BLOCK, SIZE"), expand_bzero);

  table.expand(form("$ int", "atoi", "const TEXT"), parse(Type::kI64));
  table.expand(form("$ long", "atol", "const TEXT"), parse(Type::kI64));
  table.expand(form("$ double", "atof", "const TEXT"), parse(Type::kF64));
  table.expand(form("$ double", "strtod", "const TEXT, TEXT *$"), parse(Type::kF64));
  table.expand(form("$ long", "strtol", "const TEXT, TEXT *$, $ int"),
               parse(table.long_type(true)));
  table.expand(form("SIZE", "strtoul", "const TEXT, TEXT *$, $ int"),
               parse(table.long_type(false)));
  table.body(form("$ struct __div", "div", "$ int, $ int"), "division.inc", "parallel_div");
  table.body(form("$ struct __ldiv", "ldiv", "$ long, $ long"), "division.inc", "parallel_ldiv");

  table.body(form("$ int", "rand", "void"), "random.inc", "random");
  table.body(form("$ int", "random", "void"), "random.inc", "random");
  table.body(form("$ void", "srand", "$ unsigned"), "random.inc", "srandom");
  table.body(form("$ void", "srandom", "$ unsigned"), "random.inc", "srandom");

  table.expand(form("$ int", "printf", "const char *, ..."),
               RuntimeFunction{Role::kPrint, "print", "u*", Type::kI32});
  table.expand(form("$ int", "fprintf", "void *, const char *, ..."),
               RuntimeFunction{Role::kPrint, "print_to_file", "uu*", Type::kI32});
  table.expand(form("$ int", "sprintf", "TEXT, const char *, ..."),
               RuntimeFunction{Role::kPrintToMemory, "print_to_memory", "pu*", Type::kI32});
  table.expand(form("$ int", "scanf", "const char *, ..."), scan(table, "parse_input", "uu*"));
  table.expand(form("$ int", "fscanf", "void *, const char *, ..."),
               scan(table, "parse_file", "uuu*"));
  table.expand(form("$ int", "sscanf", "const TEXT, const char *, ..."),
               scan(table, "parse_memory", "upu*"));
}

}  // namespace lockstep::frontends::library
