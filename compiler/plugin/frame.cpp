#include "locals.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace defcheck
{
namespace
{
bool isOnlyAccessed(const Value *pointer)
{
    return all_of(pointer->uses(), [](const Use &use) {
        const User *user = use.getUser();
        if (isa<GetElementPtrInst>(user))
            return isOnlyAccessed(user);
        if (isa<StoreInst>(user))
            return use.getOperandNo() == StoreInst::getPointerOperandIndex();
        return isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(user);
    });
}
} // namespace

uint64_t fixedSize(const AllocaInst &alloca)
{
    return alloca.getAllocationSize(alloca.getModule()->getDataLayout())
        .value_or(TypeSize::getFixed(0));
}

bool isPrivate(const Value *pointer)
{
    while (const auto *element = dyn_cast<GetElementPtrInst>(pointer))
        pointer = element->getPointerOperand();
    return isa<AllocaInst>(pointer) && isOnlyAccessed(pointer);
}

Frame::Frame(Function &function) : function(function)
{
    for (Instruction &instruction : instructions(function)) {
        auto *alloca = dyn_cast<AllocaInst>(&instruction);
        auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
        CallInst *tailCall = instruction.getParent()->getTerminatingMustTailCall();
        if (isa<ReturnInst, ResumeInst>(instruction))
            exits.push_back(tailCall ? tailCall : &instruction);
        else if (intrinsic && intrinsic->getIntrinsicID() == Intrinsic::stackrestore)
            stackRestores.push_back(intrinsic);
        else if (alloca && !alloca->isStaticAlloca())
            dynamic.push_back(alloca);
        else if (alloca && fixedSize(*alloca) > 0)
            fixed.push_back({alloca, false, {}, {}});
    }
    for (Variable &variable : fixed) {
        for (User *user : variable.alloca->users())
            if (auto *lifetime = dyn_cast<LifetimeIntrinsic>(user))
                (lifetime->getIntrinsicID() == Intrinsic::lifetime_start ? variable.starts
                                                                         : variable.ends)
                    .push_back(lifetime);
        variable.needsFill =
            variable.starts.empty() && !initialiserOf(*variable.alloca, *variable.alloca);
        for (CallInst *start : variable.starts)
            variable.needsFill |= !initialiserOf(*variable.alloca, *start);
    }
    // The entry block is about to be split, and these must stay in its first part.
    for (Instruction &instruction : make_early_inc_range(function.getEntryBlock()))
        if (auto *alloca = dyn_cast<AllocaInst>(&instruction); alloca && alloca->isStaticAlloca())
            if (Instruction *first = &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
                first->comesBefore(alloca))
                alloca->moveBefore(placeOf(first));
}

void Frame::instrumentFixed(Runtime &runtime, const Variable &variable)
{
    AllocaInst &alloca = *variable.alloca;
    Builder builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    uint64_t size = fixedSize(alloca), extent = size;
    if (variable.needsFill) {
        extent = alignTo(size, DC_GRANULE) + DC_TRAILER_SIZE;
        alloca.setAllocatedType(ArrayType::get(builder.getInt8Ty(), extent));
        alloca.setOperand(0, builder.getInt32(1));
        alloca.setAlignment(std::max(alloca.getAlign(), Align(DC_GRANULE)));
        auto fill = [&] {
            runtime.startVariable(builder, &alloca, ConstantInt::get(runtime.sizeType, size),
                                  runtime.describe(variableOf(alloca), size));
        };
        if (variable.starts.empty())
            fill();
        for (CallInst *start : variable.starts) {
            resizeLifetime(*start, builder.getInt64(extent));
            builder.SetInsertPoint(start->getNextNode());
            fill();
        }
    }
    SmallVector<Instruction *> ends(variable.ends.begin(), variable.ends.end());
    for (Instruction *end : variable.starts.empty() ? exits : ends) {
        builder.SetInsertPoint(end);
        runtime.define(builder, &alloca, extent);
    }
}

void Frame::instrumentDynamic(Runtime &runtime, AllocaInst &alloca)
{
    Builder builder(&alloca);
    auto constant = [&](uint64_t value) { return ConstantInt::get(runtime.sizeType, value); };
    Value *size =
        builder.CreateMul(builder.CreateZExtOrTrunc(alloca.getArraySize(), runtime.sizeType),
                          constant(runtime.layout.getTypeAllocSize(alloca.getAllocatedType())));
    alloca.setAllocatedType(builder.getInt8Ty());
    alloca.setOperand(0, builder.CreateAdd(size, constant(DC_GRANULE + DC_DYNAMIC_TRAILER_SIZE)));
    alloca.setAlignment(std::max(alloca.getAlign(), Align(DC_GRANULE)));
    builder.SetInsertPoint(alloca.getNextNode());
    runtime.call(builder, "start_variable",
                 {&alloca, size, runtime.describe(variableOf(alloca), 0)});
}

void Frame::clearDynamicArea(Runtime &runtime)
{
    Builder builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *entryTop = builder.CreateStackSave();
    auto clearUpTo = [&](Instruction *before, Value *top) {
        builder.SetInsertPoint(before);
        Value *bottom = builder.CreateStackSave();
        runtime.define(builder, bottom, builder.CreatePtrDiff(builder.getInt8Ty(), top, bottom));
    };
    for (Instruction *exit : exits)
        clearUpTo(exit, entryTop);
    for (Instruction *restore : stackRestores)
        clearUpTo(restore, restore->getOperand(0));
}

void Frame::instrument(Runtime &runtime)
{
    for (const Variable &variable : fixed)
        instrumentFixed(runtime, variable);
    for (AllocaInst *alloca : dynamic)
        instrumentDynamic(runtime, *alloca);
    if (!dynamic.empty())
        clearDynamicArea(runtime);
    for (Argument &argument : function.args())
        for (Instruction *exit :
             argument.hasByValAttr() ? ArrayRef(exits) : ArrayRef<Instruction *>()) {
            Builder builder(exit);
            runtime.define(builder, &argument, runtime.sizeOf(argument.getParamByValType()));
        }
}

} // namespace defcheck
