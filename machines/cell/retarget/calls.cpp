#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "machines/cell/retarget/steps.h"

namespace lockstep::cell {
namespace {

using llvm::Attribute;
using llvm::Value;

/// These are declared with `...`, but take one word there at most. Old programs call them with no
/// declaration too, so that word must travel as a plain argument.
bool has_optional_argument(const llvm::Function* function) {
  return function && function->isDeclaration() &&
         llvm::is_contained({"open", "open64", "fcntl", "fcntl64", "ioctl"}, function->getName());
}

llvm::FunctionType* with_area_parameter(llvm::FunctionType* type) {
  llvm::SmallVector<llvm::Type*> parameters(type->params());
  parameters.push_back(llvm::PointerType::getUnqual(type->getContext()));
  return llvm::FunctionType::get(type->getReturnType(), parameters, /*isVarArg=*/false);
}

llvm::AllocaInst* new_stack_area(llvm::Function& function, std::uint64_t bytes, llvm::Align align) {
  llvm::IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  llvm::AllocaInst* area = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes));
  area->setAlignment(align);
  return area;
}

/// The 32-bit ABI passes a pointer to a copy of a structure; the 64-bit one, the structure itself.
Value* pack_variable_arguments(llvm::CallBase& call) {
  const llvm::DataLayout& layout = call.getDataLayout();
  const unsigned word = layout.getPointerSize();
  llvm::AllocaInst* area = new_stack_area(*call.getFunction(), 0, llvm::Align(kQuadwordBytes));
  llvm::IRBuilder<> builder(&call);
  std::uint64_t end = 0;
  const auto next_slot = [&](llvm::Type* type) {
    const bool is_two_words = word == 8 && type->isPPC_FP128Ty();
    const std::uint64_t offset =
        is_two_words ? end : llvm::alignTo(end, layout.getABITypeAlign(type));
    end = llvm::alignTo(offset + layout.getTypeAllocSize(type), word);
    return builder.CreateConstGEP1_32(builder.getInt8Ty(), area, offset);
  };
  for (unsigned i = call.getFunctionType()->getNumParams(); i < call.arg_size(); ++i) {
    Value* argument = call.getArgOperand(i);
    if (llvm::Type* record = call.getParamByValType(i); record && word == 8) {
      builder.CreateMemCpy(next_slot(record), {}, argument, {}, layout.getTypeAllocSize(record));
      continue;
    }
    if (argument->getType()->isIntegerTy() &&
        argument->getType()->getIntegerBitWidth() < 8 * word) {
      argument = builder.CreateIntCast(argument, builder.getIntNTy(8 * word),
                                       call.paramHasAttr(i, Attribute::SExt));
    }
    llvm::StoreInst* store = builder.CreateStore(argument, next_slot(argument->getType()));
    if (argument->getType()->isPPC_FP128Ty()) store->setAlignment(llvm::Align(word));
  }
  area->setAllocatedType(llvm::ArrayType::get(builder.getInt8Ty(), end));
  return area;
}

void pass_area(llvm::CallBase& call) {
  const unsigned fixed = call.getFunctionType()->getNumParams();
  llvm::SmallVector<Value*> arguments(call.arg_begin(), call.arg_begin() + fixed);
  arguments.push_back(pack_variable_arguments(call));
  const llvm::FunctionCallee callee(with_area_parameter(call.getFunctionType()),
                                    call.getCalledOperand());
  llvm::IRBuilder<> builder(&call);
  llvm::CallBase* replacement = nullptr;
  if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&call)) {
    replacement =
        builder.CreateInvoke(callee, invoke->getNormalDest(), invoke->getUnwindDest(), arguments);
  } else {
    replacement = builder.CreateCall(callee, arguments);
  }
  llvm::AttributeList attributes = call.getAttributes();
  for (unsigned i = fixed; i < call.arg_size(); ++i) {
    attributes = attributes.removeParamAttributes(call.getContext(), i);
  }
  replacement->setAttributes(attributes);
  call.replaceAllUsesWith(replacement);
  call.eraseFromParent();
}

void copy_structures(llvm::CallBase& call) {
  for (unsigned i = 0; i < call.arg_size(); ++i) {
    llvm::Type* record = call.getParamByValType(i);
    if (!record) continue;
    const std::uint64_t bytes = call.getDataLayout().getTypeAllocSize(record);
    const llvm::Align align =
        std::max(call.getParamAlign(i).valueOrOne(), llvm::Align(kQuadwordBytes));
    Value* copy = new_stack_area(*call.getFunction(), bytes, align);
    llvm::IRBuilder<>(&call).CreateMemCpy(copy, align, call.getArgOperand(i), {}, bytes);
    call.setArgOperand(i, copy);
  }
}

/// A 64-bit `va_list` is a pointer. A 32-bit one starts with the counts of the registers that are
/// used up; when all are, Clang's `va_arg` reads through the pointer that follows them.
void lower_list_operation(llvm::IntrinsicInst& operation) {
  constexpr unsigned kAllRegistersUsed = 0x0808'0000;
  constexpr unsigned kUsedBytes = 8;
  llvm::IRBuilder<> builder(&operation);
  Value* list = operation.getArgOperand(0);
  if (llvm::isa<llvm::VACopyInst>(operation)) {
    builder.CreateMemCpy(list, {}, operation.getArgOperand(1), {}, kUsedBytes);
  } else if (llvm::isa<llvm::VAStartInst>(operation)) {
    if (operation.getDataLayout().getPointerSize() == 4) {
      builder.CreateStore(builder.getInt32(kAllRegistersUsed), list);
      list = builder.CreateConstGEP1_32(builder.getInt32Ty(), list, 1);
    }
    builder.CreateStore(std::prev(operation.getFunction()->arg_end()), list);
  }
  operation.eraseFromParent();
}

void take_area(llvm::Function& function) {
  auto* replacement = llvm::Function::Create(with_area_parameter(function.getFunctionType()),
                                             function.getLinkage(), "", function.getParent());
  replacement->copyAttributesFrom(&function);
  replacement->copyMetadata(&function, 0);
  replacement->setComdat(function.getComdat());
  replacement->takeName(&function);
  replacement->splice(replacement->begin(), &function);
  for (llvm::Argument& parameter : function.args()) {
    parameter.replaceAllUsesWith(replacement->getArg(parameter.getArgNo()));
  }
  function.replaceAllUsesWith(replacement);
  function.eraseFromParent();
}

template <typename Site>
void pass_structures_as_pointers(Site& site) {
  for (unsigned i = 0; i < site.arg_size(); ++i) {
    site.removeParamAttr(i, Attribute::ByVal);
    site.removeParamAttr(i, Attribute::StructRet);
  }
}

}  // namespace

void restore_main(llvm::Module& module, Target target) {
  // In C++ the name is mangled.
  const std::string mangled = "_Z" + std::to_string(std::strlen(kMainInSource)) + kMainInSource;
  const auto main = llvm::find_if(module, [&](const llvm::Function& function) {
    return function.getName() == kMainInSource || function.getName().starts_with(mangled);
  });
  if (main == module.end()) return;
  main->setName("main");
  if (target != Target::kSpu || main->isDeclaration()) return;

  // int __lockstep_call_main(qword registers[3], unsigned offset_of_words)
  llvm::IRBuilder<> builder(module.getContext());
  auto* caller = llvm::cast<llvm::Function>(
      module
          .getOrInsertFunction("__lockstep_call_main", builder.getInt32Ty(), builder.getPtrTy(),
                               builder.getInt32Ty())
          .getCallee());
  caller->setUWTableKind(llvm::UWTableKind::Default);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", caller));
  llvm::SmallVector<Value*> arguments;
  for (const llvm::Argument& parameter : main->args()) {
    llvm::Type* type = parameter.getType();
    Value* slot = builder.CreateConstGEP1_32(builder.getInt8Ty(), caller->getArg(0),
                                             parameter.getArgNo() * kQuadwordBytes);
    if (parameter.hasByValAttr()) {
      arguments.push_back(slot);
    } else if (module.getDataLayout().getTypeAllocSize(type) > 4) {
      arguments.push_back(builder.CreateLoad(type, slot));
    } else {
      Value* word =
          builder.CreateLoad(builder.getInt32Ty(), builder.CreatePtrAdd(slot, caller->getArg(1)));
      arguments.push_back(type->isIntegerTy() ? builder.CreateTrunc(word, type)
                                              : builder.CreateBitOrPointerCast(word, type));
    }
  }
  Value* status = builder.CreateCall(&*main, arguments);
  builder.CreateRet(status->getType()->isIntegerTy()
                        ? builder.CreateZExtOrTrunc(status, builder.getInt32Ty())
                        : builder.getInt32(0));
}

void expose_arguments(llvm::Module& module) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) calls.push_back(call);
    }
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isVarArg() && !function.isIntrinsic() && !has_optional_argument(&function) &&
        !is_called_directly(function)) {
      take_area(function);
    }
  }
  for (llvm::CallBase* call : calls) {
    if (llvm::isa<llvm::VAStartInst, llvm::VACopyInst, llvm::VAEndInst>(call)) {
      lower_list_operation(*llvm::cast<llvm::IntrinsicInst>(call));
      continue;
    }
    // Calls that the optimiser had merged would give reports no line.
    call->addFnAttr(Attribute::NoMerge);
    copy_structures(*call);
    if (call->getFunctionType()->isVarArg() && !llvm::isa<llvm::IntrinsicInst>(call) &&
        !has_optional_argument(call->getCalledFunction())) {
      pass_area(*call);
    }
  }
  for (llvm::Function& function : module) {
    pass_structures_as_pointers(function);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        pass_structures_as_pointers(*call);
      }
    }
  }
}

}  // namespace lockstep::cell
