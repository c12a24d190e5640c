#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

#include <stdexcept>

#include "machines/cell/retarget/steps.h"

namespace lockstep::cell {
namespace {

using llvm::Constant;
using llvm::dyn_cast;

/// An initial value as it lies in the guest's memory.
class InitialBytes {
 public:
  struct Address {
    std::uint64_t place;
    std::uint64_t size;
    Constant* symbol;
    std::int64_t addend;
  };

  explicit InitialBytes(llvm::GlobalVariable& variable)
      : variable_(variable),
        layout_(variable.getDataLayout()),
        bytes_(layout_.getTypeAllocSize(variable.getValueType())) {
    put(variable.getInitializer(), 0);
  }

  [[nodiscard]] llvm::ArrayRef<std::uint8_t> bytes() const { return bytes_; }
  [[nodiscard]] const std::vector<Address>& addresses() const { return addresses_; }

 private:
  void put(Constant* value, std::uint64_t place) {
    if (llvm::isa<llvm::ConstantExpr>(value)) value = llvm::ConstantFoldConstant(value, layout_);
    if (value->isNullValue() || llvm::isa<llvm::UndefValue>(value)) return;
    llvm::Type* type = value->getType();
    const std::uint64_t size = layout_.getTypeStoreSize(type);
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(value)) {
      put_number(integer->getValue(), place, size);
    } else if (const auto* real = dyn_cast<llvm::ConstantFP>(value)) {
      const llvm::APInt bits = real->getValue().bitcastToAPInt();
      // LLVM keeps the first double of a `long double` in the low half.
      put_number(type->isPPC_FP128Ty() ? bits.rotl(64) : bits, place, size);
    } else if (type->isIntOrPtrTy()) {
      put_address(value, place, size);
    } else if (llvm::isa<llvm::ConstantExpr>(value)) {
      refuse();
    } else {
      auto* record = dyn_cast<llvm::StructType>(type);
      for (unsigned i = 0; Constant* member = value->getAggregateElement(i); ++i) {
        put(member, place + (record ? layout_.getStructLayout(record)->getElementOffset(i)
                                    : i * layout_.getTypeAllocSize(member->getType())));
      }
    }
  }

  void put_number(const llvm::APInt& number, std::uint64_t place, std::uint64_t size) {
    const llvm::APInt whole = number.zextOrTrunc(8 * size);
    for (std::uint64_t i = 0; i < size; ++i) {
      bytes_.at(place + i) = whole.extractBitsAsZExtValue(8, 8 * (size - 1 - i));
    }
  }

  void put_address(Constant* value, std::uint64_t place, std::uint64_t size) {
    llvm::APInt addend(layout_.getPointerSizeInBits(), 0);
    while (auto* expression = dyn_cast<llvm::ConstantExpr>(value)) {
      auto* element = dyn_cast<llvm::GEPOperator>(expression);
      if (!expression->isCast() &&
          !(element && element->accumulateConstantOffset(layout_, addend))) {
        refuse();
      }
      value = expression->getOperand(0);
    }
    if (const auto* number = dyn_cast<llvm::ConstantInt>(value)) {
      addend += number->getValue().zextOrTrunc(addend.getBitWidth());
    }
    if (llvm::isa<llvm::ConstantData>(value)) {
      put_number(addend, place, size);
    } else if (variable_.isThreadLocal()) {
      refuse();
    } else {
      addresses_.push_back({place, size, value, addend.getSExtValue()});
    }
  }

  [[noreturn]] void refuse() const {
    throw std::runtime_error("the initial value of '" + variable_.getName().str() +
                             "' is not supported; assign it in a function");
  }

  const llvm::GlobalVariable& variable_;
  const llvm::DataLayout& layout_;
  std::vector<std::uint8_t> bytes_;
  std::vector<Address> addresses_;
};

/// The rows are those of `Relocation` in runtime/bridge/relocations.cpp.
void add_relocations(llvm::GlobalVariable& variable, const InitialBytes& initial) {
  llvm::IntegerType* number = llvm::Type::getInt64Ty(variable.getContext());
  std::vector<Constant*> rows;
  for (const InitialBytes::Address& address : initial.addresses()) {
    rows.push_back(
        llvm::ConstantStruct::getAnon({&variable, llvm::ConstantInt::get(number, address.place),
                                       llvm::ConstantInt::get(number, address.size), address.symbol,
                                       llvm::ConstantInt::get(number, address.addend)}));
  }
  add_to_section(
      *variable.getParent(),
      llvm::ConstantArray::get(llvm::ArrayType::get(rows[0]->getType(), rows.size()), rows),
      "lockstep_relocations");
}

/// The SPU's linker script gathers these sections in the local store. An SPE has only one thread.
void place_in_local_store(llvm::GlobalVariable& variable) {
  variable.setThreadLocal(false);
  if (variable.isDeclaration()) return;
  variable.setAlignment(std::max(variable.getAlign().valueOrOne(), llvm::Align(kQuadwordBytes)));
  if (variable.hasCommonLinkage()) return;
  const bool is_zero = variable.getInitializer()->isNullValue() && !variable.isConstant();
  variable.setSection(variable.isConstant() ? ".rodata.cell"
                      : is_zero             ? ".bss.cell"
                                            : ".data.cell");
}

/// A variable of as many bytes, because the host would give the old one's type another size.
llvm::GlobalVariable& retyped(llvm::GlobalVariable& old) {
  const llvm::DataLayout& layout = old.getDataLayout();
  const bool is_sized = old.getValueType()->isSized();
  auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(old.getContext()),
                                    is_sized ? layout.getTypeAllocSize(old.getValueType()) : 0);
  auto* variable = new llvm::GlobalVariable(*old.getParent(), type, old.isConstant(),
                                            old.getLinkage(), nullptr, "", &old);
  variable->copyAttributesFrom(&old);
  variable->setComdat(old.getComdat());
  if (!old.getAlign() && is_sized)
    variable->setAlignment(layout.getABITypeAlign(old.getValueType()));
  return *variable;
}

}  // namespace

void lower_variables(llvm::Module& module, Target target) {
  std::vector<std::pair<llvm::GlobalVariable*, llvm::GlobalVariable*>> replacements;
  for (llvm::GlobalVariable& old : module.globals()) {
    if (!old.getName().starts_with("llvm.")) replacements.emplace_back(&old, nullptr);
  }
  for (auto& [old, variable] : replacements) {
    variable = &retyped(*old);
    if (old->isDeclarationForLinker()) {
      if (old->hasInitializer()) variable->setLinkage(llvm::GlobalValue::ExternalLinkage);
      // Another unit's relocations may write to it.
      variable->setConstant(false);
    } else if (old->getInitializer()->isNullValue()) {
      variable->setInitializer(Constant::getNullValue(variable->getValueType()));
    } else {
      const InitialBytes initial(*old);
      variable->setInitializer(llvm::ConstantDataArray::get(module.getContext(), initial.bytes()));
      if (!initial.addresses().empty()) {
        variable->setConstant(false);
        add_relocations(*variable, initial);
      }
    }
    if (target == Target::kSpu) place_in_local_store(*variable);
  }
  for (const auto& [old, variable] : replacements) {
    variable->takeName(old);
    old->replaceAllUsesWith(variable);
    old->eraseFromParent();
  }
}

}  // namespace lockstep::cell
