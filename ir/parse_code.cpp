#include "ir/parse_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "ir/make.h"
#include "ir/walk.h"

namespace lockstep::ir {
namespace {

using namespace syntax;
using Kind = Token::Kind;

class ExprParser {
 public:
  ExprParser(Tokens& tokens, Declarations& declarations) : in_(tokens), names_(declarations) {}

  /// An operand, or two with an operator between them. `expected` is for numbers.
  Expr expr(Type expected = Type::kVoid) {
    const bool is_alone = !is_operator(in_.peek(1));
    Expr left = operand(is_alone ? expected : Type::kVoid);
    if (is_address(left->type) && in_.accept("+")) return offset_from(std::move(left));
    if (Binary op{}; in_.accept_one(kBinary, op)) return binary(op, left, operand(left->type));
    if (Compare op{}; in_.accept_one(kCompare, op)) return compare(op, left, operand(left->type));
    return left;
  }

  Expr operand(Type expected = Type::kVoid) {
    if (in_.peek().kind == Kind::kNumber) return number(expected);
    if (in_.peek().kind == Kind::kString) return string(in_.string());
    if (in_.peek().text == "(") return arguments(1)[0];
    if (in_.accept("&")) return address_of(names_.variable());
    if (in_.accept("@")) return address_of(names_.function());
    if (in_.accept("true")) return boolean(true);
    if (in_.accept("false")) return boolean(false);
    if (in_.accept("apart")) return apart(fetched());
    if (in_.peek().text == "remote") return fetched();
    if (Geometry which{}; in_.accept_one(kGeometry, which)) return geometry(which);
    if (in_.peek().kind != Kind::kName) in_.fail_to_find("a value");
    const std::string_view after = in_.peek(1).text;
    return after == "(" || after == "[" || after == "typed" ? operation() : read(names_.variable());
  }

  std::vector<Expr> arguments() {
    std::vector<Expr> list;
    parse_list(in_, [&] { list.push_back(expr()); });
    return list;
  }

  Place place() {
    const Packing packing = in_.accept("typed") ? Packing::kByType : Packing::kByWords;
    if (packing == Packing::kByWords && in_.peek().text != "[") return {names_.variable()};
    in_.expect("[");
    Expr address = expr();
    in_.expect("]");
    return {nullptr, std::move(address), packing};
  }

 private:
  static bool is_operator(const Token& token) {
    return std::ranges::count(kBinary, token.text) + std::ranges::count(kCompare, token.text) != 0;
  }

  std::vector<Expr> arguments(std::size_t count) {
    std::vector<Expr> list = arguments();
    if (list.size() != count)
      in_.fail(fmt::format("expected {} in the parentheses, not {}", count, list.size()));
    return list;
  }

  Expr number(Type expected) {
    const std::string_view text = in_.next().text;
    const bool is_real = text.find_first_of(".ex") != std::string_view::npos;
    const Type type = in_.accept(":") ? parse_type(in_) : type_of_number(is_real, expected);
    if (!is_real) return constant(type, in_.integer_in<std::int64_t>(text));
    if (text.starts_with("0x")) {
      const auto bits = in_.integer_in<std::uint64_t>(text.substr(2), 16);
      return real_constant(type, std::bit_cast<double>(bits));
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end())
      in_.fail(fmt::format("'{}' is not a number", text));
    return real_constant(type, value);
  }

  Expr offset_from(Expr address) {
    Expr index = operand(Type::kI64);
    in_.expect("x");
    const auto scale = in_.integer<std::int64_t>();
    const auto extent = in_.accept("of") ? in_.integer<std::int64_t>() : 0;
    return offset(std::move(address), std::move(index), scale, extent);
  }

  Expr fetched() {
    const bool is_direct = !in_.accept("remote");
    const auto network = in_.expect_one<Network>(kNetworks, "a network");
    const std::vector<Expr> list = arguments();
    if (list.empty()) in_.fail("a fetch needs a value");
    return fetch(network, list[0], {list.begin() + 1, list.end()}, is_direct);
  }

  Expr operation() {
    if (Type type{}; accept_type(in_, type)) {
      if (in_.peek().text == "(") return convert(type, arguments(1)[0]);
      const Place source = place();
      return load(type, source.address, source.packing);
    }
    if (Unary op{}; in_.accept_one(kUnary, op)) return unary(op);
    if (std::ranges::count(kNetworks, in_.peek().text) != 0) return fetched();
    if (in_.accept("select")) {
      const std::vector<Expr> list = arguments(3);
      return select(list[0], list[1], list[2]);
    }
    if (in_.accept("within [")) {
      const auto low = in_.integer<std::int64_t>();
      in_.expect(",");
      const auto high = in_.integer<std::int64_t>();
      in_.expect("]");
      return within({low, high}, arguments(1)[0]);
    }
    const std::string name = in_.next().value;
    std::vector<Expr> list = arguments();
    if (list.empty() || !is_float(list[0]->type))
      in_.fail(fmt::format("'{}' is no operation, and has no floating operand", name));
    return math(name, std::move(list));
  }

  Expr unary(Unary op) {
    if (op == Unary::kNegate) return negate(arguments(1)[0]);
    if (op == Unary::kNot) return invert(arguments(1)[0]);
    if (op == Unary::kBroadcast) {
      // A pass may have put a parallel operand here, which broadcast() would give back bare.
      const std::vector<Expr> list = arguments(1);
      return with_operands(broadcast(constant(list[0]->type, 0)), list);
    }
    in_.expect("[");
    const Type type = parse_type(in_);
    in_.expect("]");
    return bitcast(type, arguments(1)[0]);
  }

  Tokens& in_;
  Declarations& names_;
};

class StmtParser {
 public:
  StmtParser(Tokens& tokens, Declarations& declarations)
      : in_(tokens), names_(declarations), exprs_(tokens, declarations) {}

  Block block() {
    Block block;
    in_.expect("{");
    for (in_.skip_line_ends(); !in_.accept("}"); in_.skip_line_ends()) {
      if (in_.peek().kind == Kind::kEnd) in_.fail_to_find("'}'");
      if (is_assignment() || !names_.accept_local()) block.push_back(stmt());
      if (in_.peek().text != "}") in_.next(Kind::kEndOfLine, "the end of the statement");
    }
    return block;
  }

 private:
  [[nodiscard]] bool is_assignment() const {
    const std::string_view second = in_.peek(1).text;
    return in_.peek().text == "[" || in_.peek().text == "typed" || second == "=" || second == ":=";
  }

  Stmt stmt() {
    Stmt stmt{is_assignment() ? assignment() : heading()};
    if (in_.accept("under")) stmt.mask = names_.variable();
    accept_location(in_, stmt.location);
    int blocks = 0;
    for_each_block(stmt, [&](Block& inner) {
      if (blocks++ == 0 || in_.accept(stmt.is<Loop>() ? "step" : "else")) inner = block();
    });
    return stmt;
  }

  Id id() {
    in_.expect("#");
    return in_.integer();
  }

  Expr value_for(const Place& place) {
    return exprs_.expr(place.address ? Type::kVoid : place.variable->type);
  }

  StmtKind assignment() {
    const Place place = exprs_.place();
    if (in_.accept(":=")) return Assign{place, value_for(place), true};
    in_.expect("=");
    if (!place.address) {
      if (auto kind = with_result(place.variable)) return *std::move(kind);
    }
    return Assign{place, value_for(place)};
  }

  std::optional<StmtKind> with_result(Variable* result) {
    if (in_.accept("call"))
      return Call{exprs_.operand(), exprs_.arguments(), result, in_.accept("with_mask")};
    if (in_.accept("runtime")) return runtime_call(result);
    if (in_.accept("enumerate")) return Scan{result};
    const auto operation = [&] { return in_.expect_one<Reduction>(kReductions, "a reduction"); };
    if (in_.accept("scan"))
      return Scan{result, operation(), exprs_.expr(),
                  in_.accept("until") ? exprs_.expr() : nullptr};
    if (in_.accept("combine")) return Combine{result, operation(), exprs_.expr(), expr_after("at")};
    if (!in_.accept("reduce")) return {};
    Reduce reduce{operation(), exprs_.expr(), result};
    if (in_.accept("into")) reduce.series = {exprs_.expr(), expr_after(","), expr_after(",")};
    return reduce;
  }

  Expr expr_after(std::string_view phrase, Type expected = Type::kVoid) {
    in_.expect(phrase);
    return exprs_.expr(expected);
  }

  StmtKind heading() {
    if (auto kind = with_result(nullptr)) return *std::move(kind);
    if (auto kind = control()) return *std::move(kind);
    if (in_.accept("send")) return send();
    if (in_.accept("transfer")) return transfer();
    if (in_.accept("all")) return All{{}, in_.accept("needs_active_pes")};
    if (in_.accept("guard")) return guard(false);
    if (in_.accept("optional guard")) return guard(true);
    if (in_.accept("trap")) return Trap{in_.string()};
    if (in_.accept("version")) return Version{exprs_.expr(), {}, {}, in_.accept("likely")};
    if (in_.accept("region")) return region();
    if (in_.accept("tile")) return tile();
    in_.fail_to_find("a statement");
  }

  std::optional<StmtKind> control() {
    if (in_.accept("if")) return If{exprs_.expr()};
    if (in_.accept("loop")) return Loop{id()};
    if (in_.accept("test")) return Test{id(), exprs_.expr()};
    if (in_.accept("switch")) return Switch{id(), exprs_.expr()};
    if (in_.accept("case")) return Case{exprs_.expr()};
    if (in_.accept("default")) return Case{};
    if (in_.accept("scope")) return Scope{id()};
    if (in_.accept("label")) return Label{id(), in_.next(Kind::kName, "a name").value};
    if (in_.accept("goto")) return Goto{id()};
    const bool masked = in_.accept("masked");
    if (in_.accept("leave")) return Jump{id(), false, masked};
    if (in_.accept("continue")) return Jump{id(), true, masked};
    if (masked) in_.fail_to_find("'leave' or 'continue'");
    return {};
  }

  RuntimeCall runtime_call(Variable* result) {
    RuntimeCall call{in_.next(Kind::kName, "a symbol").value, {}, result};
    parse_list(in_, [&] {
      if (in_.accept("..."))
        call.first_variadic = call.arguments.size();
      else
        call.arguments.push_back(exprs_.expr());
    });
    in_.accept_one(kRoles, call.role);
    return call;
  }

  Send send() {
    const bool is_direct = !in_.accept("remote");
    Send send{in_.expect_one<Network>(kNetworks, "a network"), exprs_.arguments(), exprs_.place()};
    in_.expect("=");
    send.value = value_for(send.place);
    send.is_direct = is_direct;
    return send;
  }

  Transfer transfer() {
    Transfer transfer{.pe_address = exprs_.expr()};
    transfer.to_pe = !in_.accept("->");
    transfer.uniform_address = transfer.to_pe ? expr_after("<-") : exprs_.expr();
    transfer.bytes = expr_after(",", Type::kU32);
    in_.expect("bytes");
    if (in_.accept(", signal")) transfer.semaphore = exprs_.expr();
    if (in_.accept(", stride")) transfer.stride = exprs_.expr(Type::kI64);
    if (in_.accept(", lanes")) transfer.lane_size = in_.integer<int>();
    return transfer;
  }

  Guard guard(bool is_optional) {
    return {{}, is_optional, in_.accept("ends") ? std::optional(id()) : std::nullopt};
  }

  std::vector<Variable*> variables() {
    std::vector<Variable*> list;
    parse_list(in_, [&] { list.push_back(names_.variable()); });
    return list;
  }

  Region region() {
    Region region;
    if (in_.peek().kind == Kind::kNumber) {
      const auto [vectors, bits] = in_.product();
      in_.expect("- bit");
      region.vectors = vectors;
      region.lane_size = bits / 8;
    }
    region.vectors_with_few_registers = in_.accept("or") ? in_.integer() : region.vectors;
    in_.accept_one(kRoutes, region.route);
    in_.accept_one(kSchedules, region.schedule);
    while (in_.accept_flag(kRegionFlags, region)) {
    }
    if (in_.accept("from")) region.pes = {exprs_.expr(), expr_after("to")};
    if (in_.accept("columns from")) region.columns = {exprs_.expr(), expr_after("to")};
    while (in_.accept("swap")) {
      const std::vector<Variable*> pair = variables();
      if (pair.size() != 2) in_.fail("a swap has a variable and its spare");
      region.swapped.push_back({pair[0], pair[1]});
    }
    return region;
  }

  Tile tile() {
    Tile tile;
    for (const auto& [word, field] : {std::pair("skew", &tile.skew), {"bytes", &tile.pe_bytes}}) {
      if (!in_.accept(word)) continue;
      in_.expect("(");
      *field = in_.integer();
      in_.expect(")");
    }
    if (in_.accept("restored")) tile.restored = variables();
    return tile;
  }

  Tokens& in_;
  Declarations& names_;
  ExprParser exprs_;
};

}  // namespace

Block parse_block(Tokens& tokens, Declarations& declarations) {
  return StmtParser(tokens, declarations).block();
}

bool accept_type(Tokens& tokens, Type& type) {
  for (int i = static_cast<int>(Type::kBool); i <= static_cast<int>(Type::kPeAddress); ++i) {
    if (!tokens.accept(name_of(static_cast<Type>(i)))) continue;
    type = static_cast<Type>(i);
    return true;
  }
  return false;
}

Type parse_type(Tokens& tokens) {
  Type type{};
  if (!accept_type(tokens, type)) tokens.fail_to_find("a type");
  return type;
}

bool accept_location(Tokens& tokens, Location& location) {
  if (!tokens.accept("at")) return false;
  const int first = tokens.integer();
  location = tokens.accept(":") ? Location{first, tokens.integer()} : Location{0, first};
  return true;
}

void parse_list(Tokens& tokens, const std::function<void()>& item) {
  tokens.expect("(");
  if (tokens.accept(")")) return;
  do {
    item();
  } while (tokens.accept(","));
  tokens.expect(")");
}

}  // namespace lockstep::ir
