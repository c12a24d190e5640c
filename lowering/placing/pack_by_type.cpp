#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "lowering/analysis/dependence.h"
#include "lowering/passes.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

constexpr std::size_t kMostPieces = 200;

bool is_aligned(const Piece& piece, int alignment) {
  return piece.offsets.first % alignment == 0 && piece.offsets.step % alignment == 0;
}

// Whether the two never share a byte, or else share all their bytes.
bool agree(const Piece& a, const Piece& b) {
  const int size = size_of(a.type);
  const Piece apart{{b.offsets.first - a.offsets.first, std::gcd(a.offsets.step, b.offsets.step)},
                    a.type};
  return (size == size_of(b.type) && is_aligned(apart, size)) || !a.meets(b);
}

/// Objects that one access may reach must be packed alike, so they form a group.
class Packer {
 public:
  explicit Packer(const Program& program)
      : points_to_(program), groups_(points_to_.count()), pieces_(points_to_.count()) {
    for (const Function* function : program.functions) {
      for_each_stmt(function->body, [&](const Stmt& stmt) {
        for (const Access& access : own_accesses(stmt)) survey(access);
        // These are left out of a statement's accesses.
        for_each_node(stmt, [&](const Expr& node) {
          if (node->as<Fetch>() != nullptr && node->as<Fetch>()->is_apart)
            survey({Access::Kind::kFetch, node->operands[0]->operands[0], node->type});
        });
      });
    }
    survey_transfers(program);
    for (int object = 0; object < points_to_.count(); ++object) {
      if (needs_words(object)) punned_.insert(groups_.find_set(object));
    }
  }

  /// The size of the lanes in which a transfer finds the block.
  int lane_size_of(const Expr& block) {
    const PointsTo::Targets targets = points_to_.of(block);
    const std::size_t group =
        groups_.find_set(targets.empty() ? PointsTo::kEscaped : targets.begin()->first);
    return punned_.contains(group) || sizes_[group].empty() ? 4 : *sizes_[group].begin();
  }

  Packing packing_of(const Expr& address, Type type) {
    if (address->type != Type::kPeAddress) return Packing::kByWords;
    const PointsTo::Targets targets = points_to_.of(address);
    const bool is_typed = std::ranges::all_of(targets, [&](const auto& target) {
      // An aligned word has the same plane in both packings.
      const bool is_word = size_of(type) == 4 && is_aligned({target.second, type}, 4) &&
                           target.first > PointsTo::kAnything;
      return is_word || !punned_.contains(groups_.find_set(target.first));
    });
    return is_typed && !targets.empty() ? Packing::kByType : Packing::kByWords;
  }

 private:
  void survey(const Access& access) {
    if (access.address->type != Type::kPeAddress) return;
    const PointsTo::Targets targets = points_to_.of(access.address);
    join(targets);
    for (const auto& [object, offsets] : targets) {
      std::vector<Piece>& pieces = pieces_[object];
      Piece piece{offsets, access.type};
      // Very many constant subscripts are as good as one variable subscript.
      if (pieces.size() > kMostPieces) {
        const int size = size_of(access.type);
        piece.offsets = {offsets.first % size, std::gcd(offsets.step, size), -Offsets::kFar,
                         Offsets::kFar};
      }
      if (std::ranges::count(pieces, piece) == 0) pieces.push_back(piece);
    }
  }

  // A transfer can move lanes of any one size, if it starts where an element does.
  void survey_transfers(const Program& program) {
    std::vector<Expr> blocks;
    for (const Function* function : program.functions) {
      for_each_stmt(function->body, [&](const Stmt& stmt) {
        if (Expr block = transferred_block(stmt)) blocks.push_back(std::move(block));
      });
    }
    for (const Expr& block : blocks) join(points_to_.of(block));
    for (int object = 0; object < points_to_.count(); ++object) {
      for (const Piece& piece : pieces_[object])
        sizes_[groups_.find_set(object)].insert(size_of(piece.type));
    }
    for (const Expr& block : blocks) {
      const int size = lane_size_of(block);
      for (const auto& [object, offsets] : points_to_.of(block)) {
        if (sizes_[groups_.find_set(object)].size() > 1) punned_.insert(groups_.find_set(object));
        const Offsets all{offsets.first, std::gcd(offsets.step, size), -Offsets::kFar,
                          Offsets::kFar};
        pieces_[object].push_back({all, integer_type(size, false)});
      }
    }
  }

  void join(const PointsTo::Targets& targets) {
    for (const auto& [object, offsets] : targets) groups_.union_set(object, targets.begin()->first);
  }

  [[nodiscard]] bool needs_words(int number) const {
    const PointsTo::Object& object = points_to_.object(number);
    const std::vector<Piece>& pieces = pieces_[number];
    return object.is_escaped || std::ranges::any_of(pieces, [&](const Piece& a) {
             return !is_aligned(a, std::min(size_of(a.type), 4)) ||
                    !std::ranges::all_of(pieces, [&](const Piece& b) { return agree(a, b); });
           });
  }

  PointsTo points_to_;
  boost::disjoint_sets_with_storage<> groups_;
  std::vector<std::vector<Piece>> pieces_;
  std::set<std::size_t> punned_;
  std::map<std::size_t, std::set<int>> sizes_;  ///< Of the accesses to each group.
};

}  // namespace

void pack_by_type(Program& program) {
  Packer packer(program);
  for (Function* function : program.functions) {
    rewrite(function->body, [&](const Expr& node) {
      if (node->as<Load>() == nullptr) return node;
      return load(node->type, node->operands[0], packer.packing_of(node->operands[0], node->type));
    });
    for_each_stmt(function->body, [&](Stmt& stmt) {
      if (auto* transfer = stmt.as<Transfer>()) {
        transfer->lane_size = packer.lane_size_of(transfer->pe_address);
      } else if (const Expr block = transferred_block(stmt)) {
        stmt.as<RuntimeCall>()->arguments.push_back(
            constant(Type::kI32, packer.lane_size_of(block)));
      }
      if (Place* place = place_of(stmt); place != nullptr && place->address)
        place->packing = packer.packing_of(place->address, (*stored_value(stmt))->type);
    });
  }
}

}  // namespace lockstep::lowering
