// Most copies, fills and comparisons of a varying size are short and meet only defined bytes. Their
// hooks would do nothing, so a test in line spares the call.
#include "lowering.h"

#include <llvm/IR/MDBuilder.h>

namespace defcheck
{
namespace
{
// So many states exist past any range's start.
constexpr uint64_t shortRange = 16;
} // namespace

void Lowering::branchUnlessShortAndDefined(const HookRanges &ranges, Instruction &user)
{
    auto constant = [&](uint64_t value) { return ConstantInt::get(runtime.sizeType, value); };
    auto *fixed = dyn_cast<ConstantInt>(ranges.size);
    if (runtime.isArm || flow.function.hasOptNone() || !all_of(ranges.starts, isShadowed) ||
        (fixed && fixed->getZExtValue() - 1 >= shortRange))
        return;
    // An empty range may start anywhere, so its states are not read.
    Value *size = builder.CreateZExtOrTrunc(ranges.size, runtime.sizeType);
    Instruction *isShort = nullptr;
    branchOff(builder.CreateICmpUGE(builder.CreateSub(size, constant(1)), constant(shortRange)),
              &user, &isShort);
    Instruction *slow = &*builder.GetInsertPoint();

    builder.SetInsertPoint(isShort);
    auto *statesType = FixedVectorType::get(builder.getInt8Ty(), shortRange);
    Value *states = nullptr;
    for (Value *start : ranges.starts) {
        Value *own =
            builder.CreateAlignedLoad(statesType, runtime.stateAddress(builder, start), Align(1));
        states = states ? builder.CreateOr(states, own) : own;
    }
    Value *marked = builder.CreateZExt(
        builder.CreateBitCast(builder.CreateIsNotNull(states), builder.getIntNTy(shortRange)),
        runtime.sizeType);
    // The shift pushes out the bits of the states beyond the range.
    Value *needsHook = builder.CreateIsNotNull(builder.CreateShl(
        marked, builder.CreateSub(constant(runtime.sizeType->getBitWidth()), size)));
    if (ranges.mustBeApart)
        needsHook = builder.CreateOr(needsHook, overlap(ranges.starts[0], ranges.starts[1], size));
    builder.CreateCondBr(needsHook, slow->getParent(), user.getParent(),
                         MDBuilder(builder.getContext()).createBranchWeights(1, weightOfHotPath));
    isShort->eraseFromParent();
    moveTo(slow);
    if (user.getDebugLoc())
        builder.SetCurrentDebugLocation(user.getDebugLoc());
}

} // namespace defcheck
