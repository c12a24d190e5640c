// What the model's passes share: calls of the model, and the parts of a statement.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ir/builder.h"
#include "lowering/analysis/facts.h"

namespace lockstep::lowering::model {

/// Temporaries that each statement's probes use again, so that a frame needs few planes.
class Scratch {
 public:
  ir::Variable* take(ir::Program& program, ir::Type type, bool parallel);
  void give_all_back();

 private:
  struct Pool {
    std::vector<ir::Variable*> variables;
    std::size_t taken = 0;
  };
  std::map<std::pair<ir::Type, bool>, Pool> pools_;
};

/// Adds the probes of one statement.
class Probes : public ir::Builder {
 public:
  Probes(ir::Program& program, ir::Block& block, Scratch& scratch, ir::Location where);

  /// Calls a function of runtime/model/model.h.
  void call(std::string_view function, std::vector<ir::Expr> arguments = {});
  /// The same, for one that gives a value.
  ir::Expr ask(std::string_view function, std::vector<ir::Expr> arguments, ir::Type type,
               bool parallel);

  /// Evaluates `value` here.
  ir::Expr keep(const ir::Expr& value);
  /// An expression that is cheap to repeat.
  ir::Expr share(const ir::Expr& value);

  void when(const ir::Expr& condition, const std::function<void()>& fill);

 private:
  ir::RuntimeCall probe(std::string_view function, std::vector<ir::Expr> arguments);

  Scratch& scratch_;
};

ir::Expr number(std::int64_t value);

/// `value` with no broadcast at its top.
ir::Expr unbroadcast(const ir::Expr& value);

/// The name in C of the imported function that a statement calls; else empty.
std::string imported_name(const ir::Stmt& stmt);

/// Whether this is the temporary that has the address of an array of variable length.
bool holds_variable_array(const ir::Variable& variable);

/// The automatic variables that a function names, its parameters too.
VariableSet locals_of(const ir::Function& function);

/// A temporary that lives as long as `variable` and has its multiplicity.
ir::Variable* companion_of(ir::Program& program, const ir::Variable& variable,
                           const std::string& suffix, ir::Type type);

/// Program::initializer, made if there is none.
ir::Function& initializer_of(ir::Program& program);

void prepend(ir::Block& to, ir::Block from);

/// A load or a store.
struct Access {
  ir::Expr address;
  int bytes;
  bool is_store;
  /// Where `&&`, `||` or `?:` may pass over a load: when it does not. Else null.
  ir::Expr condition{};
};

/// Those of the statement itself, an address's own loads before it.
std::vector<Access> accesses_of(const ir::Stmt& stmt);

/// Bytes that a library function or a transfer reads or writes in PE memory.
struct PeBlock {
  ir::Expr address;
  ir::Expr bytes;
  bool is_store;
};

/// Those whose length is known beforehand.
std::vector<PeBlock> blocks_of(const ir::Stmt& stmt);

}  // namespace lockstep::lowering::model
