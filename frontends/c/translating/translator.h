// The class that fills one function of the IR. The IR's expressions have no side effects. So
// translating a C expression first adds statements for its effects, and then gives an IR expression
// for its value. That value is only good until the next statement is added, which may change what
// it reads.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "frontends/c/translating/entities.h"
#include "frontends/c/translating/values.h"
#include "ir/builder.h"

namespace lockstep::frontends {

/// The way from a PE to another.
struct Hop {
  ir::Network network;
  std::vector<ir::Expr> route;
  const expr::Remote* source = nullptr;
  ir::Expr distance{};  ///< On the xnet.
};

/// Where an object of C is.
struct Object {
  const Type* type;
  ir::Place place;
  const Member* bit_field = nullptr;
  std::vector<Hop> hops{};  ///< To the PE on which `place` is evaluated; the last is taken first.
  bool is_misaligned = false;  ///< It is in a packed struct.

  /// The part of an aggregate that is at `address`.
  [[nodiscard]] Object part(const Type* part_type, ir::Expr address) const {
    return {part_type, {nullptr, std::move(address)}, nullptr, hops, is_misaligned};
  }
  [[nodiscard]] Object member(const Member& member) const;
  [[nodiscard]] ir::Expr address() const {
    return place.address ? place.address : ir::address_of(place.variable);
  }
};

/// A pointer in an initialiser, which lies `addend` bytes from the start of `root`.
struct Relocation {
  std::int64_t offset;
  const Expression* root;
  std::int64_t addend;
};

/// Whether this is a struct that is copied one member at a time, without its padding.
bool is_walked_by_member(const Type& type);

class Translator {
 public:
  Translator(Entities& entities, ir::Function& function)
      : entities_(entities),
        language_(entities.environment.language),
        function_(function),
        out_(entities.program, function.body) {}

  void function_body(const Declaration& definition);
  /// Calls `symbol` with this function's parameters.
  void adapter_body(const Symbol& symbol);
  /// Runs a variable's initialiser.
  void define(const Declaration& variable);

 private:
  using Expr = ir::Expr;
  using Action = std::function<void()>;

  // statements.cpp
  void statement(const Statement& node);
  ir::Block block(const Statement& node);
  void branch(const Expression& tested, const Statement& node);
  void loop(const Statement& node, const stmt::Loop& kind);
  void test(ir::Id loop, const Expression& tested);
  void jump(const Statement& node, const stmt::Jump& kind);
  void switch_on(const Statement& node, const stmt::Switch& kind);
  void computed_goto(const Statement& node);
  void set_result(const Expression& node);
  Expr lasting_value(const Expression& node);
  ir::Id label(const std::string& name);
  void locate(Position position);
  ir::Block collect(const Action& fill);
  void append(ir::Block block);

  // expressions.cpp
  /// The value of a scalar, which is parallel if the node is.
  Expr value(const Expression& node);
  Expr value_by_kind(const Expression& node);
  Expr condition(const Expression& node);
  void discard(const Expression& node);
  /// The values of all the operands, from left to right.
  std::vector<Expr> operands(const Expression& node);
  /// Translates `later`. If its statements could change one of the values in `earlier`, that value
  /// is first saved in a temporary.
  void keeping(std::span<Expr> earlier, const Action& later);
  Expr unary(const Expression& node, expr::Unary op);
  Expr conversion(const Expression& node);
  Expr binary(const Expression& node, ir::Binary op);
  /// `left op right` in `type`, which is that of `left`.
  Expr operate(ir::Binary op, const Type& type, Expr left, Expr right);
  Expr distance(const Type& pointer, const Expr& left, const Expr& right);
  Expr logical(const Expression& node, expr::Logical op);
  Expr choice(const Expression& node);
  void choose(const Expression& node, const std::function<void(const Expression&)>& take);
  /// Gives null unless `is_used`.
  Expr assign(const Expression& node, const expr::Assignment& assignment, bool is_used);

  // objects.cpp
  Object object(const Expression& node);
  Object named(const Expression& node, const Declaration& declaration);
  Object subscript(const Expression& node, bool is_accessed);
  Expr address(const Expression& node);
  /// A struct that is only a value, in a temporary.
  Object record_value(const Expression& node);
  Object assign_record(const Expression& node, bool is_used);
  Object temporary(const Type* type, bool parallel);
  Object copy_of(const Object& source, bool parallel);
  static Expr load(const Object& source);
  void store(const Object& target, Expr value);
  void copy(Object target, Object source);
  /// Saves what says where the object is, so that stores cannot move it.
  void pin(Object& object);
  /// Visits the scalars that make up objects of one type, side by side.
  void for_each_scalar(const std::vector<Object>& objects,
                       const std::function<void(const std::vector<Object>&)>& visit);
  /// Adds a loop that counts from 0.
  void repeat(std::int64_t count, const std::function<void(const Expr&)>& body);
  /// Whether no store can change the value.
  [[nodiscard]] bool is_stable(const Expr& value) const;

  // packed.cpp
  static bool travels_by_byte(const Object& object);
  static Expr load_by_byte(const Object& source);
  void store_by_byte(Object target, Expr value);

  // initializers.cpp
  void store_initial(const Object& whole, const Initial& initial);
  void relocate(ir::Variable* table, const std::vector<Relocation>& relocations);

  // local_blocks.cpp
  ir::Variable* length_variable(const Declaration& length);
  /// How many times `type` holds its fixed part, and its size in bytes. Both are kI64.
  Expr element_count(const Type& type);
  Expr size_of(const Type& type);
  /// `index` as a number of the fixed parts of `element`.
  Expr in_fixed_parts(Expr index, const Type& element, const Expr& address);
  void define_variable_array(const Declaration& array);
  Expr allocate_until_return(const Expr& bytes);
  ir::Variable* new_holder(const std::string& name, bool in_pe_memory);
  Expr allocate(ir::Variable* holder, std::vector<Expr> arguments);
  void release(ir::Variable* holder);
  void release_at_end();

  // communication.cpp
  /// Finds the other PE of `node`, on which `evaluate` then works.
  Hop hop(const Expression& node, const Action& evaluate);
  void on_other_pes(const Hop& hop, ir::Block block);
  static Expr fetch(const Hop& hop, Expr value);
  void send(const Object& target, Expr value);

  // calls.cpp
  /// Gives a scalar result if `is_used`, the address of a struct, or null.
  Expr call(const Expression& node, bool is_used);
  std::vector<Expr> arguments(const Expression& node);
  void fit(std::vector<Expr>& values, const Expression& node, const Type& signature);
  Expr call_named(const Expression& node, const Symbol& symbol, const Type& signature,
                  std::vector<Expr> values, bool is_used);
  Expr pack(std::span<const Expr> values, std::span<Expression* const> nodes);
  Expr call_symbol(const Symbol& symbol, const Type& signature, std::vector<Expr> values,
                   const Type* wanted, int element_size = 4);
  Expr call_unknown(const Expression& node, std::vector<Expr> values, bool is_used);
  /// In Cn, code runs even when no PE is active. This skips a call at such times if it could have
  /// no effect, which is what ends a parallel recursion.
  void unless_needless(const Symbol& callee, const Type& signature, const Action& call);
  Expr call_translated(Expr callee, const Type& signature, std::vector<Expr> values, bool is_used);
  /// If `pointer` is not null, it is called, and `name` is empty.
  Expr call_with_records(const Expression& node, const std::string& name, Expr pointer,
                         std::vector<Expr> values, bool is_used);
  Expr call_plain_c(ir::Function* callee, const Type& signature, std::vector<Expr> values,
                    const Type* wanted);

  Entities& entities_;
  const Language& language_;
  ir::Function& function_;
  ir::Builder out_;
  const Declaration* definition_ = nullptr;
  /// Structs that are parameters, and arrays of variable length.
  std::unordered_map<const Declaration*, ir::Variable*> held_by_address_;
  std::unordered_map<const Declaration*, ir::Variable*> lengths_;
  std::vector<ir::Variable*> holders_;  ///< Of blocks to free at the end.
  ir::Variable* allocated_ = nullptr;   ///< The holder for `alloca`.
  std::unordered_map<const Statement*, ir::Id> constructs_;
  std::map<std::string, ir::Id> labels_;
  ir::Type switch_type_ = ir::Type::kVoid;
  /// An `all` wakes PEs that have returned, or never made the call. If a `return` is inside one,
  /// this flag marks the PEs whose result is still to be set.
  ir::Variable* owes_result_ = nullptr;
};

}  // namespace lockstep::frontends
