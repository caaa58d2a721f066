// What runs once a guard has met a state that is not zero: the exact bits, and the hooks that get
// them.
#include "lowering.h"

#include "library-calls.h"
#include "locals.h"

#include <llvm/ADT/SetVector.h>

namespace defcheck
{
namespace
{
constexpr unsigned maxBlameSearch = 128;

// The runtime reports a check of size 0 as a branch.
constexpr uint64_t sizeOfBranch = 0;

bool fitsInWord(Type *type)
{
    return type->isIntOrPtrTy() ? type->getScalarSizeInBits() <= 64
                                : type->isFloatTy() || type->isDoubleTy();
}
} // namespace

void Lowering::emitReadCheck(Value *pointer, uint64_t size)
{
    runtime.callCold(builder, "check_read", {pointer, sizeArgument(size)});
}

void Lowering::emitReadChecks(ArrayRef<Sink> sinks)
{
    DebugLoc sinkLocation = builder.getCurrentDebugLocation();
    for (const Sink &sink : sinks)
        for (LoadInst *load : sink.reads) {
            const DebugLoc &location = load->getDebugLoc();
            builder.SetCurrentDebugLocation(location && location.getLine() ? location
                                                                           : sinkLocation);
            emitReadCheck(load->getPointerOperand(), runtime.sizeOf(load->getType()));
        }
    builder.SetCurrentDebugLocation(sinkLocation);
}

SmallVector<Value *, 3> Lowering::loadArguments(const Source &source, uint32_t flags)
{
    return {cast<LoadInst>(source.value)->getPointerOperand(),
            sizeArgument(runtime.sizeOf(source.value->getType()),
                         source.isPrivate ? flags | DC_HOOK_PRIVATE : flags)};
}

Value *Lowering::exactLoad(const Source &source, Type *type, uint32_t flags)
{
    SmallVector<Value *, 3> arguments = loadArguments(source, flags);
    if (fitsInWord(type))
        return builder.CreateTrunc(runtime.callCold(builder, "load", arguments), type);
    arguments.push_back(scratch(valueScratch, runtime.sizeOf(type)));
    runtime.callCold(builder, "load_wide", arguments);
    return builder.CreateAlignedLoad(type, arguments.back(), Align(1));
}

Value *Lowering::exactRoot(Value *root)
{
    if (flow.bays.count(root))
        return parkedShadow(root);
    Source *source = waitingSource(root);
    return source ? exactLoad(*source, root->getType()) : root;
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
    return sink.roots.size() == 1 && waitingSource(sink.roots.front()) ? DC_HOOK_SURE_ORIGIN : 0;
}

// If the sink's shadow is simply that of a load that can still be repeated, that load's source.
const Source *Lowering::plainLoad(const Sink &sink)
{
    return sink.formula.empty() ? waitingSource(sink.shadow) : nullptr;
}

void Lowering::emitCheck(ArrayRef<Sink> parts, uint64_t size)
{
    if (const auto *call = dyn_cast<CallBase>(parts.front().user);
        call && isKnownLibraryCall(*call)) {
        runtime.callCold(builder, "check_argument",
                         {asInteger(anyBits(builder, exactShadow(parts.front()))),
                          sizeArgument(size, originFlag(parts.front())),
                          runtime.text(call->getCalledFunction()->getName())});
        return;
    }
    const Source *source = parts.size() == 1 ? plainLoad(parts.front()) : nullptr;
    if (source && fitsInWord(source->value->getType())) {
        runtime.callCold(builder, size == sizeOfBranch ? "check_branch" : "check_use",
                         loadArguments(*source));
        return;
    }
    Value *bits = builder.getInt64(0);
    for (const Sink &part : parts)
        bits = builder.CreateOr(asInteger(anyBits(builder, exactShadow(part))), bits);
    runtime.callCold(builder, "check",
                     {bits, sizeArgument(size, parts.size() == 1 ? originFlag(parts.front()) : 0)});
}

void Lowering::emitChecks(ArrayRef<Sink> sinks)
{
    emitReadChecks(sinks);
    ArrayRef<Sink> parts =
        sinks.take_while([](const Sink &sink) { return sink.kind == Sink::Branch; });
    if (!parts.empty())
        emitCheck(parts, sizeOfBranch);
    for (const Sink &sink : sinks)
        if (sink.kind == Sink::Use)
            emitCheck(sink, runtime.sizeOf(sink.value()->getType()));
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

} // namespace defcheck
