#include "lowering.h"

#include "library-calls.h"
#include "locals.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace defcheck
{
namespace
{
// Whether what another thread or a device wrote may be relied on after this.
bool synchronises(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallInst>(&instruction);
    const auto *code = call ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
    if (code)
        return !code->getAsmString().empty() &&
               StringRef(code->getConstraintString()).contains("~{memory}");
    return instruction.isAtomic() && !isa<StoreInst>(instruction);
}
} // namespace

Lowering::Lowering(Runtime &runtime, Flow &flow)
    : runtime(runtime), flow(flow), builder(flow.function.getContext())
{
    for (auto &[placeholder, source] : flow.sources)
        placeholders[source.value] = placeholder;
}

void Lowering::moveTo(Instruction *before)
{
    builder.SetInsertPoint(before);
    if (DISubprogram *subprogram = flow.function.getSubprogram();
        subprogram && !before->getDebugLoc())
        builder.SetCurrentDebugLocation(DILocation::get(builder.getContext(), 0, 0, subprogram));
}

Value *Lowering::anyOf(const Hints &hints)
{
    Value *any = nullptr;
    auto add = [&](Value *hint) {
        if (any && any->getType()->getIntegerBitWidth() < hint->getType()->getIntegerBitWidth())
            std::swap(any, hint);
        any = any ? builder.CreateOr(any, builder.CreateZExt(hint, any->getType())) : hint;
    };
    for_each(hints.states, add);
    for_each(hints.others, add);
    if (!any)
        return hints.bays ? builder.CreateIsNotNull(occupied(hints.bays)) : builder.getFalse();
    if (!hints.bays)
        return builder.CreateIsNotNull(any);
    // States and the parking word are equal only if both are zero, so one instruction tests both.
    if (!runtime.isArm && hints.others.empty() &&
        none_of(hints.states, [](Value *states) { return isa<Constant>(states); }))
        return builder.CreateICmpNE(any, builder.CreateTrunc(getParkingWord(), any->getType()));
    add(getParkingWord());
    return builder.CreateIsNotNull(any);
}

void Lowering::branchOff(Value *condition, Instruction *before, Instruction **hotOnly)
{
    DebugLoc location = builder.getCurrentDebugLocation();
    MDNode *rarely = MDBuilder(builder.getContext()).createBranchWeights(1, weightOfHotPath);
    Instruction *cold = nullptr;
    if (hotOnly)
        SplitBlockAndInsertIfThenElse(condition, before, &cold, hotOnly, rarely);
    else
        cold = SplitBlockAndInsertIfThen(condition, before, false, rarely);
    builder.SetInsertPoint(cold);
    builder.SetCurrentDebugLocation(location);
}

void Lowering::branchIfAny(const Hints &hints, Instruction *before, Instruction **hotOnly)
{
    branchOff(anyOf(hints), before, hotOnly);
    coldPaths.push_back(builder.GetInsertBlock());
    if (hints.bays && (!hints.states.empty() || !hints.others.empty()))
        forgetDeadBays();
}

Value *Lowering::joinWithZero(Value *shadow, Instruction *before)
{
    BasicBlock *cold = builder.GetInsertBlock();
    PHINode *joined = atStartOf(*before->getParent()).CreatePHI(shadow->getType(), 2);
    joined->addIncoming(Constant::getNullValue(shadow->getType()), cold->getSinglePredecessor());
    joined->addIncoming(shadow, cold);
    return joined;
}

Value *Lowering::scratch(AllocaInst *&slot, uint64_t size)
{
    Type *type = ArrayType::get(builder.getInt64Ty(), divideCeil(size, 8));
    if (!slot)
        slot = atStartOf(flow.function.getEntryBlock()).CreateAlloca(type);
    else if (runtime.sizeOf(slot->getAllocatedType()) < size)
        slot->setAllocatedType(type);
    return slot;
}

Value *Lowering::asInteger(Value *value)
{
    Type *exact = builder.getIntNTy(runtime.layout.getTypeSizeInBits(value->getType()));
    return builder.CreateZExt(builder.CreateBitOrPointerCast(value, exact), builder.getInt64Ty());
}

Value *Lowering::sizeArgument(uint64_t size, uint32_t flags)
{
    return builder.getInt32(size | flags);
}

Source *Lowering::waitingSource(Value *root)
{
    auto *found = flow.sources.find(dyn_cast<Instruction>(root));
    return found != flow.sources.end() && found->second.place == Source::Waiting ? &found->second
                                                                                 : nullptr;
}

ArrayRef<Sink> Lowering::sinksOf(Instruction &user)
{
    auto *found = flow.sinks.find(&user);
    return found == flow.sinks.end() ? ArrayRef<Sink>() : found->second;
}

Lowering::Hints Lowering::hintsFor(ArrayRef<Sink> sinks)
{
    Hints hints;
    SmallPtrSet<Value *, 8> seen;
    for (const Sink &sink : sinks) {
        hints.bays |= flow.bays.lookup(sink.phi);
        for (Value *root : sink.roots) {
            if (!seen.insert(root).second)
                continue;
            if (Bays bays = flow.bays.lookup(root))
                hints.bays |= bays;
            else if (Source *source = waitingSource(root))
                hints.states.push_back(statesOf(*cast<LoadInst>(source->value)));
            else
                hints.others.push_back(anyBits(builder, root));
        }
    }
    return hints;
}

Value *Lowering::statesOf(LoadInst &load)
{
    return runtime.loadStates(builder, load.getPointerOperand(), runtime.sizeOf(load.getType()));
}

void Lowering::lowerChecks(Instruction &user, ArrayRef<Sink> sinks)
{
    moveTo(&user);
    if (sinks.empty())
        return;
    Hints hints = hintsFor(sinks);
    if (all_of(sinks, [](const Sink &edge) { return edge.roots.empty() && !edge.isConditional; }))
        return vacate(hints.bays);
    branchIfAny(hints, &user);
    emitChecks(sinks);
    parkEdges(sinks);
    moveTo(&user);
}

void Lowering::lowerRead(LoadInst &load)
{
    branchIfAny({{statesOf(load)}}, &load);
    emitReadCheck(load.getPointerOperand(), runtime.sizeOf(load.getType()));
}

void Lowering::lowerKnownCall(CallBase &call)
{
    if (std::optional<HookRanges> ranges = hookRangesOf(call))
        branchUnlessShortAndDefined(*ranges, call);
    describeLibraryCall(runtime, builder, call);
}

void Lowering::lowerIntrinsic(IntrinsicInst &intrinsic)
{
    lowerChecks(intrinsic, sinksOf(intrinsic));
    auto *write = dyn_cast<MemIntrinsic>(&intrinsic);
    Intrinsic::ID id = intrinsic.getIntrinsicID();
    if (write && isShadowed(write->getRawDest())) {
        lowerFillOrCopy(*write);
    } else if (id == Intrinsic::masked_store) {
        Value *stored = intrinsic.getArgOperand(0), *pointer = intrinsic.getArgOperand(1),
              *mask = intrinsic.getArgOperand(3);
        builder.CreateMaskedStore(Constant::getNullValue(stored->getType()),
                                  runtime.stateAddress(builder, pointer), Align(1), mask);
    } else if (id == Intrinsic::vastart || id == Intrinsic::vacopy) {
        constexpr uint64_t x86ListSize = 24, armListSize = 4;
        runtime.define(builder, intrinsic.getArgOperand(0),
                       runtime.isArm ? armListSize : x86ListSize);
        moveTo(intrinsic.getNextNode());
        if (id == Intrinsic::vastart && variadic)
            runtime.call(builder, "va_start", {intrinsic.getArgOperand(0), variadic});
    }
}

void Lowering::lowerInstruction(Instruction &instruction)
{
    liveBays = flow.liveBays.lookup(&instruction);
    for (const Sink &sink : sinksOf(instruction))
        for (Value *root : sink.roots)
            liveBays |= flow.bays.lookup(root);
    auto *call = dyn_cast<CallBase>(&instruction);
    if (auto *store = dyn_cast<StoreInst>(&instruction))
        return lowerStore(*store);
    if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
        return lowerIntrinsic(*intrinsic);
    if (auto *exit = dyn_cast<ReturnInst>(&instruction))
        return lowerReturn(*exit);
    // A report should show the caller too.
    if (auto *plain = dyn_cast<CallInst>(&instruction); plain && !plain->isMustTailCall())
        plain->setTailCallKind(CallInst::TCK_NoTail);
    if (call && handsOverShadows(*call)) {
        moveTo(call);
        describeLibraryCall(runtime, builder, *call);
        return lowerCall(*call);
    }
    lowerChecks(instruction, sinksOf(instruction));
    if (flow.reads.contains(&instruction))
        lowerRead(cast<LoadInst>(instruction));
    else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) &&
             isShadowed(instruction.getOperand(0)))
        lowerDefiningWrite(instruction, instruction.getOperand(0),
                           runtime.sizeOf(instruction.getOperand(1)->getType()));
    else if (call)
        lowerKnownCall(*call);
    if (synchronises(instruction)) {
        moveTo(instruction.getNextNode());
        runtime.stopWatching(builder);
    }
}

void Lowering::lowerSource(Instruction &placeholder, const Source &source)
{
    Type *type = placeholder.getType();
    if (unsetVariable(source.value)) {
        resolved.push_back({&placeholder, Constant::getAllOnesValue(type)});
        return;
    }
    auto *load = dyn_cast<LoadInst>(source.value);
    if (load)
        placeholder.setDebugLoc(load->getDebugLoc());
    moveTo(&placeholder);
    Bays bays = flow.bays.lookup(&placeholder);
    liveBays = flow.liveBays.lookup(&placeholder) & ~bays;
    branchIfAny({{load ? statesOf(*load) : runtime.loadAttention(builder)}, {}, bays},
                &placeholder);
    Value *shadow = load ? exactLoad(source, type, flow.reads.erase(load) ? DC_HOOK_CHECKS_READ : 0)
                         : takeResult(*cast<CallBase>(source.value), type);
    if (bays)
        park(&placeholder, shadow);
    else
        resolved.push_back({&placeholder, joinWithZero(shadow, &placeholder)});
}

void Lowering::removeUnusedSteps()
{
    DenseSet<Instruction *> unused = flow.steps;
    SmallVector<Instruction *> work;
    for (Instruction &instruction : instructions(flow.function))
        if (!unused.contains(&instruction))
            work.push_back(&instruction);
    while (!work.empty())
        for (Value *operand : work.pop_back_val()->operands())
            if (auto *step = dyn_cast<Instruction>(operand); step && unused.erase(step))
                work.push_back(step);
    for (Instruction *step : unused)
        step->dropAllReferences();
    for (Instruction *step : unused)
        step->eraseFromParent();
}

void Lowering::run()
{
    lowerEntry();
    // From the end, so that splitting a block moves few instructions.
    for (Instruction *instruction : reverse(flow.program)) {
        if (Instruction *placeholder = placeholders.lookup(instruction);
            placeholder && flow.sources[placeholder].place != Source::Waiting)
            lowerSource(*placeholder, flow.sources[placeholder]);
        if (!isa<PHINode, LandingPadInst>(instruction))
            lowerInstruction(*instruction);
    }
    for (auto [placeholder, shadow] : resolved)
        placeholder->replaceAllUsesWith(shadow);
    for (Instruction *placeholder : make_first_range(flow.sources)) {
        placeholder->replaceAllUsesWith(Constant::getNullValue(placeholder->getType()));
        placeholder->eraseFromParent();
    }
    removeUnusedSteps();
    finishParking();
    for (BasicBlock *coldPath : coldPaths)
        condense(runtime, *coldPath);
}

void lower(Runtime &runtime, Flow &flow)
{
    Lowering(runtime, flow).run();
}

} // namespace defcheck
