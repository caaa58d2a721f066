#include "lowering.h"

#include "library-calls.h"
#include "locals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace defcheck
{
namespace
{
constexpr uint64_t largestInlineCopy = 64;
constexpr unsigned maxBlameSearch = 128;

bool fitsInWord(Type *type)
{
    return type->isIntOrPtrTy() ? type->getScalarSizeInBits() <= 64
                                : type->isFloatTy() || type->isDoubleTy();
}

bool isConstantMemory(const Value *pointer)
{
    const auto *global = dyn_cast<GlobalVariable>(getUnderlyingObject(pointer));
    return global && global->isConstant();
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

void Lowering::branchIfAny(const Hints &hints, Instruction *before, Instruction **hotOnly)
{
    Value *any = nullptr;
    for (Value *hint : hints) {
        if (any && any->getType()->getIntegerBitWidth() < hint->getType()->getIntegerBitWidth())
            std::swap(any, hint);
        any = any ? builder.CreateOr(any, builder.CreateZExt(hint, any->getType())) : hint;
    }
    DebugLoc location = builder.getCurrentDebugLocation();
    Value *condition = any ? builder.CreateIsNotNull(any) : builder.getFalse();
    MDNode *rarely = MDBuilder(builder.getContext()).createUnlikelyBranchWeights();
    Instruction *cold = nullptr;
    if (hotOnly)
        SplitBlockAndInsertIfThenElse(condition, before, &cold, hotOnly, rarely);
    else
        cold = SplitBlockAndInsertIfThen(condition, before, false, rarely);
    builder.SetInsertPoint(cold);
    builder.SetCurrentDebugLocation(location);
}

Value *Lowering::joinWithZero(Value *shadow, Instruction *before)
{
    BasicBlock *cold = builder.GetInsertBlock();
    PHINode *joined = PHINode::Create(shadow->getType(), 2, "", before->getParent()->begin());
    joined->addIncoming(Constant::getNullValue(shadow->getType()), cold->getSinglePredecessor());
    joined->addIncoming(shadow, cold);
    return joined;
}

Value *Lowering::scratch(AllocaInst *&slot, uint64_t size)
{
    Type *type = ArrayType::get(builder.getInt64Ty(), divideCeil(size, 8));
    if (!slot)
        slot = new AllocaInst(type, 0, "", flow.function.getEntryBlock().begin());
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
    if (found == flow.sources.end())
        return nullptr;
    return found->second.isEager && !isa<Argument>(found->second.value) ? nullptr : &found->second;
}

ArrayRef<Sink> Lowering::sinksOf(Instruction &user)
{
    auto *found = flow.sinks.find(&user);
    return found == flow.sinks.end() ? ArrayRef<Sink>() : found->second;
}

Lowering::Hints Lowering::hintsFor(Instruction &user)
{
    moveTo(&user);
    Hints hints;
    SmallPtrSet<Value *, 8> seen;
    for (const Sink &sink : sinksOf(user))
        for (Value *root : sink.roots) {
            Source *source = waitingSource(root);
            auto *load = source ? dyn_cast<LoadInst>(source->value) : nullptr;
            if (source && !load)
                root = received;
            if (seen.insert(root).second)
                hints.push_back(load ? runtime.loadStates(builder, load->getPointerOperand(),
                                                          runtime.sizeOf(load->getType()))
                                     : anyBits(builder, root));
        }
    return hints;
}

SmallVector<Value *, 3> Lowering::loadArguments(const Source &source)
{
    return {cast<LoadInst>(source.value)->getPointerOperand(),
            sizeArgument(runtime.sizeOf(source.value->getType()),
                         source.isPrivate ? DC_HOOK_PRIVATE : 0)};
}

Value *Lowering::exactLoad(const Source &source, Type *type)
{
    SmallVector<Value *, 3> arguments = loadArguments(source);
    if (fitsInWord(type))
        return builder.CreateTrunc(runtime.callCold(builder, "load", arguments), type);
    arguments.push_back(scratch(valueScratch, runtime.sizeOf(type)));
    runtime.callCold(builder, "load_wide", arguments);
    return builder.CreateAlignedLoad(type, arguments.back(), Align(1));
}

Value *Lowering::exactRoot(Value *root)
{
    Source *source = waitingSource(root);
    if (!source)
        return root;
    if (auto *argument = dyn_cast<Argument>(source->value))
        return builder.CreateSelect(builder.CreateIsNotNull(received),
                                    receivedShadow(*argument, root->getType()),
                                    Constant::getNullValue(root->getType()));
    return exactLoad(*source, root->getType());
}

void Lowering::blameUnsetLocals(const Sink &sink)
{
    for (Value *root : sink.roots) {
        SmallSetVector<Value *, 16> reached;
        reached.insert(root);
        for (size_t i = 0; i < reached.size() && i < maxBlameSearch; i++) {
            auto *instruction = dyn_cast<Instruction>(reached[i]);
            const MDNode *variable = flow.sources.contains(instruction)
                                         ? unsetVariable(flow.sources[instruction].value)
                                         : nullptr;
            if (variable && variable->getNumOperands()) {
                runtime.callCold(
                    builder, "blame",
                    {asInteger(anyBits(builder, root)), runtime.describe(variable, 0)});
                break;
            }
            if (flow.steps.contains(instruction))
                reached.insert(instruction->op_begin(), instruction->op_end());
        }
    }
}

Value *Lowering::exactShadow(const Sink &sink)
{
    blameUnsetLocals(sink);
    SmallDenseMap<Value *, Value *, 16> copies;
    for (Value *root : sink.roots)
        copies[root] = exactRoot(root);
    auto copyOf = [&](Value *value) -> Value * {
        if (Value *copy = copies.lookup(value))
            return copy;
        // Any other shadow is a root that an earlier check has dealt with.
        auto *instruction = dyn_cast<Instruction>(value);
        bool isShadow =
            instruction && (flow.steps.contains(instruction) || flow.sources.contains(instruction));
        return isShadow ? Constant::getNullValue(value->getType()) : value;
    };
    for (Instruction *step : sink.formula) {
        Instruction *copy = builder.Insert(step->clone());
        for (Use &operand : copy->operands())
            operand = copyOf(operand);
        copies[step] = copy;
    }
    return copyOf(sink.shadow);
}

uint32_t Lowering::originFlag(const Sink &sink)
{
    Source *source = sink.roots.size() == 1 ? waitingSource(sink.roots.front()) : nullptr;
    return source && isa<LoadInst>(source->value) ? DC_HOOK_SURE_ORIGIN : 0;
}

// If the sink's shadow is simply that of a load that can still be repeated, that load's source.
const Source *Lowering::plainLoad(const Sink &sink)
{
    const Source *source = sink.formula.empty() ? waitingSource(sink.shadow) : nullptr;
    return source && isa<LoadInst>(source->value) ? source : nullptr;
}

void Lowering::emitCheck(ArrayRef<Sink> parts, uint64_t size)
{
    const Source *source = parts.size() == 1 ? plainLoad(parts.front()) : nullptr;
    if (source && fitsInWord(source->value->getType())) {
        runtime.callCold(builder, size ? "check_use" : "check_branch", loadArguments(*source));
        return;
    }
    Value *bits = builder.getInt64(0);
    for (const Sink &part : parts)
        bits = builder.CreateOr(asInteger(anyBits(builder, exactShadow(part))), bits);
    runtime.callCold(builder, "check",
                     {bits, sizeArgument(size, parts.size() == 1 ? originFlag(parts.front()) : 0)});
}

void Lowering::emitChecks(Instruction &user)
{
    ArrayRef<Sink> sinks = sinksOf(user);
    if (!sinks.empty() && sinks.front().kind == Sink::Branch)
        emitCheck(sinks, 0);
    for (const Sink &sink : sinks)
        if (sink.kind == Sink::Use)
            emitCheck(sink, runtime.sizeOf(sink.value()->getType()));
}

void Lowering::lowerChecks(Instruction &user)
{
    if (!sinksOf(user).empty()) {
        branchIfAny(hintsFor(user), &user);
        emitChecks(user);
    }
    moveTo(&user);
}

void Lowering::recordStore(StoreInst &store, const Sink &sink)
{
    Value *pointer = store.getPointerOperand(), *value = store.getValueOperand();
    uint64_t size = runtime.sizeOf(value->getType());
    if (const Source *source = plainLoad(sink);
        source && source->value == value && !source->isPrivate) {
        runtime.callCold(builder, "copy_rarely",
                         {pointer, cast<LoadInst>(value)->getPointerOperand(),
                          ConstantInt::get(runtime.sizeType, size)});
        return;
    }
    Value *shadow = exactShadow(sink);
    Value *sizeAndFlags = sizeArgument(size, originFlag(sink));
    if (fitsInWord(value->getType())) {
        runtime.callCold(builder, "store",
                         {pointer, sizeAndFlags, asInteger(shadow), asInteger(value)});
    } else {
        Value *bits = scratch(valueScratch, 2 * size);
        Value *bytes = builder.CreateConstGEP1_64(builder.getInt8Ty(), bits, size);
        if (value->getType()->isAggregateType())
            builder.CreateMemSet(bits, builder.getInt8(0), size, Align(1));
        builder.CreateAlignedStore(shadow, bits, Align(1));
        builder.CreateAlignedStore(value, bytes, Align(1));
        runtime.callCold(builder, "store_wide", {pointer, sizeAndFlags, bits, bytes});
    }
}

void Lowering::lowerStore(StoreInst &store)
{
    Value *pointer = store.getPointerOperand(), *value = store.getValueOperand();
    uint64_t size = runtime.sizeOf(value->getType());
    ArrayRef<Sink> sinks = sinksOf(store);
    if (sinks.empty() || sinks.back().kind != Sink::Store) {
        lowerChecks(store);
        if (isShadowed(pointer))
            runtime.define(builder, pointer, size);
        return;
    }
    Instruction *hotOnly = nullptr;
    branchIfAny(hintsFor(store), &store, &hotOnly);
    emitChecks(store);
    recordStore(store, sinks.back());
    moveTo(hotOnly);
    runtime.define(builder, pointer, size);
}

void Lowering::lowerCopy(Instruction &user, Value *to, Value *from, Value *size)
{
    auto *constant = dyn_cast<ConstantInt>(size);
    size = builder.CreateZExtOrTrunc(size, runtime.sizeType);
    if (!isShadowed(from) || isConstantMemory(from) || (constant && constant->isZero())) {
        runtime.define(builder, to, size);
    } else if (!constant || constant->getZExtValue() > largestInlineCopy) {
        runtime.call(builder, "copy", {to, from, size});
    } else {
        Instruction *hotOnly = nullptr;
        branchIfAny({runtime.loadStates(builder, from, constant->getZExtValue())}, &user, &hotOnly);
        runtime.callCold(builder, "copy_rarely", {to, from, size});
        moveTo(hotOnly);
        runtime.define(builder, to, size);
    }
}

void Lowering::lowerIntrinsic(IntrinsicInst &intrinsic)
{
    lowerChecks(intrinsic);
    auto *fill = dyn_cast<MemIntrinsic>(&intrinsic);
    Intrinsic::ID id = intrinsic.getIntrinsicID();
    if (fill && isShadowed(fill->getRawDest())) {
        if (auto *copy = dyn_cast<MemTransferInst>(fill))
            lowerCopy(*copy, copy->getRawDest(), copy->getRawSource(), copy->getLength());
        else
            runtime.define(builder, fill->getRawDest(), fill->getLength());
    } else if (id == Intrinsic::masked_store) {
        Value *pointer = intrinsic.getArgOperand(1);
        builder.CreateMaskedStore(Constant::getNullValue(intrinsic.getArgOperand(0)->getType()),
                                  runtime.stateAddress(builder, pointer), Align(1),
                                  intrinsic.getArgOperand(3));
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
    if (call && handsOverShadows(*call))
        return lowerCall(*call);
    lowerChecks(instruction);
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) && isShadowed(instruction.getOperand(0)))
        runtime.define(builder, instruction.getOperand(0),
                       runtime.sizeOf(instruction.getOperand(1)->getType()));
    else if (call)
        describeLibraryCall(runtime, builder, *call);
}

void Lowering::lowerSource(Instruction &placeholder, const Source &source)
{
    Value *shadow = nullptr;
    if (auto *load = dyn_cast<LoadInst>(source.value)) {
        moveTo(&placeholder);
        branchIfAny({runtime.loadStates(builder, load->getPointerOperand(),
                                        runtime.sizeOf(load->getType()))},
                    &placeholder);
        shadow = joinWithZero(exactLoad(source, placeholder.getType()), &placeholder);
    } else if (unsetVariable(source.value)) {
        shadow = Constant::getAllOnesValue(placeholder.getType());
    } else {
        shadow = takeResult(*cast<CallBase>(source.value), placeholder);
    }
    resolved.push_back({&placeholder, shadow});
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
            placeholder && flow.sources[placeholder].isEager)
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
}

void lower(Runtime &runtime, Flow &flow)
{
    Lowering(runtime, flow).run();
}

} // namespace defcheck
