// Stores, fills and copies. Each tests its target's states before it clears them.
#include "lowering.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

namespace defcheck
{
namespace
{
constexpr uint64_t largestInlineWrite = 64;

bool mayOverlap(const MemTransferInst &copy)
{
    // Type information marks the assignment of a struct.
    if (!isa<MemCpyInst>(copy) || copy.hasMetadata(LLVMContext::MD_tbaa_struct) ||
        copy.hasMetadata(LLVMContext::MD_tbaa))
        return false;
    const Value *to = getUnderlyingObject(copy.getRawDest()),
                *from = getUnderlyingObject(copy.getRawSource());
    return to == from || !isIdentifiedObject(to) || !isIdentifiedObject(from);
}

// Whether the guard of the stored value tests the very states that the store would.
bool testsTarget(const Sink &sink, const StoreInst &store)
{
    return any_of(sink.reads, [&](const LoadInst *load) {
        return load->getPointerOperand() == store.getPointerOperand() &&
               load->getType() == store.getAccessType();
    });
}
} // namespace

/*
 *     if (source's states | target's states)
 *         if (source's states | target's states & NOACCESS) cold path; else clear target's states;
 *
 * A stack variable is mostly fresh when it is written, so it goes without the first test.
 */
void Lowering::guardWrite(Instruction &user, Value *pointer, uint64_t size,
                          function_ref<Hints()> sourceHints, function_ref<void()> emitColdPath)
{
    bool mayBeInvalid = flow.writes.contains(&user);
    Instruction *before = &user, *hotOnly = nullptr;
    Hints hints = sourceHints();
    if (mayBeInvalid && !isa<AllocaInst>(getUnderlyingObject(pointer))) {
        hints.states.push_back(runtime.loadStates(builder, pointer, size));
        branchOff(anyOf(hints), before);
        before = &*builder.GetInsertPoint();
        hints = sourceHints();
    }
    if (mayBeInvalid)
        hints.states.push_back(runtime.loadNoAccess(builder, pointer, size));
    if (!hints.empty()) {
        branchIfAny(hints, before, &hotOnly);
        emitColdPath();
        moveTo(hotOnly);
    }
    runtime.define(builder, pointer, size);
}

void Lowering::lowerDefiningWrite(Instruction &user, Value *pointer, uint64_t size)
{
    if (size)
        guardWrite(
            user, pointer, size, [] { return Hints(); },
            [&] { runtime.callCold(builder, "store_defined", {pointer, sizeArgument(size)}); });
}

void Lowering::lowerStore(StoreInst &store)
{
    Value *pointer = store.getPointerOperand();
    uint64_t size = runtime.sizeOf(store.getAccessType());
    ArrayRef<Sink> sinks = sinksOf(store);
    const Sink *value =
        !sinks.empty() && sinks.back().kind == Sink::Store ? &sinks.back() : nullptr;
    // An undefined pointer is reported before a look at its target's states can fault.
    lowerChecks(store, sinks.drop_back(value ? 1 : 0));
    if (!value) {
        if (isShadowed(pointer))
            lowerDefiningWrite(store, pointer, size);
        return;
    }
    auto emitColdPath = [&] {
        emitReadChecks(*value);
        recordStore(store, *value);
    };
    if (testsTarget(*value, store)) {
        branchIfAny(hintsFor(*value), &store);
        emitColdPath();
    } else {
        guardWrite(store, pointer, size, [&] { return hintsFor(*value); }, emitColdPath);
    }
}

// For a size other than 0.
Value *Lowering::overlap(Value *to, Value *from, Value *size)
{
    Value *distance = builder.CreateSub(builder.CreatePtrToInt(to, runtime.sizeType),
                                        builder.CreatePtrToInt(from, runtime.sizeType));
    Value *last = builder.CreateSub(size, ConstantInt::get(runtime.sizeType, 1));
    return builder.CreateICmpULT(builder.CreateAdd(distance, last), builder.CreateAdd(size, last));
}

void Lowering::lowerOverlapCheck(MemTransferInst &copy, Value *size)
{
    Value *to = copy.getRawDest(), *from = copy.getRawSource();
    branchIfAny({{}, {overlap(to, from, size)}}, &copy);
    runtime.callCold(builder, "check_overlap", {to, from, size});
    moveTo(&copy);
}

void Lowering::lowerFillOrCopy(MemIntrinsic &write)
{
    auto *copy = dyn_cast<MemTransferInst>(&write);
    Value *to = write.getRawDest();
    Value *from = copy && mayHoldUndefined(copy->getRawSource()) ? copy->getRawSource() : nullptr;
    Value *length = builder.CreateZExtOrTrunc(write.getLength(), runtime.sizeType);
    auto *constant = dyn_cast<ConstantInt>(length);
    StringRef name = !copy ? "memset" : isa<MemCpyInst>(copy) ? "memcpy" : "memmove";
    if (!constant || constant->getZExtValue() > largestInlineWrite) {
        HookRanges ranges = {{to}, length, from && isa<MemCpyInst>(copy)};
        if (from)
            ranges.starts.push_back(from);
        branchUnlessShortAndDefined(ranges, write);
        if (from)
            runtime.call(builder, isa<MemCpyInst>(copy) ? "copy" : "move",
                         {runtime.text(name), to, from, length});
        else if (flow.writes.contains(&write))
            runtime.call(builder, "fill", {runtime.text(name), to, length});
        else
            runtime.define(builder, to, length);
        return;
    }
    uint64_t size = constant->getZExtValue();
    if (!from || !size)
        return lowerDefiningWrite(write, to, size);
    if (mayOverlap(*copy))
        lowerOverlapCheck(*copy, length);
    guardWrite(
        write, to, size, [&] { return Hints{{runtime.loadStates(builder, from, size)}}; },
        [&] {
            emitReadCheck(from, size);
            runtime.callCold(builder, "copy_rarely", {to, from, length});
        });
}

} // namespace defcheck
