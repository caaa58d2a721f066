// Handing undefined bits from caller to callee and back. The runtime's calls.c is the other half.
#include "lowering.h"

namespace defcheck
{
namespace
{
constexpr uint64_t slotSize = 8;
constexpr uint64_t argumentSpace = DC_ARGUMENT_SLOTS * slotSize;
constexpr uint64_t resultSpace = DC_RESULT_SLOTS * slotSize;

uint64_t slotsFor(const Runtime &runtime, Type *type)
{
    return alignTo(runtime.sizeOf(type), slotSize);
}

template <typename Values>
uint64_t offsetOf(const Runtime &runtime, Values &&arguments, unsigned index)
{
    uint64_t offset = 0;
    for (unsigned i = 0; i < index; i++)
        offset += slotsFor(runtime, arguments(i)->getType());
    return offset;
}

// Follows the ABI's assignment of arguments to registers and the stack.
class Positioner
{
public:
    explicit Positioner(const Runtime &runtime) : runtime(runtime)
    {
    }

    uint64_t position(const CallBase &call, unsigned index)
    {
        constexpr uint64_t integerEnd = 48, vectorEnd = DC_POSITION_ON_STACK, vectorSize = 16;
        Type *type = call.isByValArgument(index) ? call.getParamByValType(index)
                                                 : call.getArgOperand(index)->getType();
        uint64_t size = runtime.sizeOf(type), word = runtime.layout.getPointerSize();
        if (!runtime.isArm && !call.isByValArgument(index) && !type->isX86_FP80Ty()) {
            if (type->isIntOrPtrTy() && integers + size <= integerEnd)
                return std::exchange(integers, integers + alignTo(size, word));
            if (!type->isIntOrPtrTy() && size <= vectorSize && integerEnd + vectors < vectorEnd)
                return integerEnd + std::exchange(vectors, vectors + vectorSize);
        }
        stack = alignTo(stack, std::max(Align(word), runtime.layout.getABITypeAlign(type)));
        return DC_POSITION_ON_STACK + std::exchange(stack, stack + alignTo(size, word)) -
               firstVariadic;
    }

    void startVariadic()
    {
        firstVariadic = stack;
    }

private:
    const Runtime &runtime;
    uint64_t integers = 0, vectors = 0, stack = 0, firstVariadic = 0;
};

Constant *placesOf(Runtime &runtime, const CallBase &call, uint64_t size)
{
    unsigned fixed = call.getFunctionType()->getNumParams();
    if (call.arg_size() == fixed || !size)
        return ConstantPointerNull::get(PointerType::getUnqual(call.getContext()));
    SmallVector<uint16_t> positions;
    Positioner positioner(runtime);
    for (unsigned i = 0; i < call.arg_size(); i++) {
        if (i == fixed)
            positioner.startVariadic();
        uint64_t position = positioner.position(call, i);
        for (uint64_t part = 0; part < slotsFor(runtime, call.getArgOperand(i)->getType());
             part += slotSize)
            positions.push_back(i < fixed || call.isByValArgument(i)
                                    ? DC_POSITION_NONE
                                    : std::min<uint64_t>(position + part, DC_POSITION_NONE));
    }
    Constant *table = ConstantDataArray::get(call.getContext(), positions);
    return new GlobalVariable(runtime.module, table->getType(), true, GlobalValue::PrivateLinkage,
                              table, "defcheck.positions");
}

bool mayRunUnknownCode(const CallBase &call)
{
    const Function *callee = call.getCalledFunction();
    return !callee || !isChecked(*callee) || call.isMustTailCall();
}

bool isWritablePointer(const Value *argument)
{
    const auto *global = dyn_cast<GlobalVariable>(argument);
    return argument->getType()->isPointerTy() && !isa<ConstantPointerNull>(argument) &&
           !(global && global->isConstant());
}

bool passesWritablePointer(const CallBase &call)
{
    return any_of(call.args(), isWritablePointer);
}

// The pointers through which stock code might store a lone byte.
SmallVector<Value *> exposedPointers(const CallBase &call)
{
    SmallVector<Value *> pointers;
    for (unsigned i = 0; mayRunUnknownCode(call) && i < call.arg_size(); i++) {
        Value *argument = call.getArgOperand(i);
        // C++ says how large a reference's target is.
        if (isWritablePointer(argument) && isShadowed(argument) && !isa<Constant>(argument) &&
            !call.isByValArgument(i) && !call.onlyReadsMemory(i) &&
            call.getParamDereferenceableBytes(i) < DC_GRANULE)
            pointers.push_back(argument);
    }
    return pointers;
}
} // namespace

uint64_t slotOffset(const Argument &argument)
{
    const Function &function = *argument.getParent();
    uint64_t offset = 0;
    for (const Argument &earlier : make_range(function.arg_begin(), &argument))
        offset += alignTo(function.getParent()->getDataLayout().getTypeStoreSize(earlier.getType()),
                          slotSize);
    return offset;
}

void Lowering::putInSlots(Value *slots, uint64_t offset, const Sink &sink)
{
    Value *shadow = exactShadow(sink);
    builder.CreateAlignedStore(
        shadow, builder.CreateConstGEP1_64(builder.getInt8Ty(), slots, offset), Align(1));
}

Value *Lowering::receivedShadow(const Argument &argument, Type *type)
{
    uint64_t offset = slotOffset(argument);
    if (offset + runtime.sizeOf(type) > argumentSpace)
        return Constant::getNullValue(type);
    return builder.CreateAlignedLoad(
        type, builder.CreateConstGEP1_64(builder.getInt8Ty(), parking, offset), Align(1));
}

void Lowering::lowerEntry()
{
    Function &function = flow.function;
    Instruction *body = &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
    startParking(body);
    uint64_t size = std::min(
        argumentSpace,
        offsetOf(runtime, [&](unsigned i) { return function.getArg(i); }, function.arg_size()));
    if (!size && !isExposed(function) && !function.isVarArg())
        return;
    moveTo(body);
    builder.SetCurrentDebugLocation({});
    scratch(parking, size);
    if (function.isVarArg())
        builder.CreateStore(builder.getInt32(0), scratch(variadic, sizeof(dc_variadic_shadows)));
    for (Argument &argument : function.args())
        if (argument.hasByValAttr())
            runtime.define(builder, &argument, runtime.sizeOf(argument.getParamByValType()));
    branchIfAny({{runtime.loadAttention(builder)}}, body);
    Value *filled = runtime.callCold(
        builder, "receive",
        {&function, parking, sizeArgument(size),
         variadic ? cast<Value>(variadic) : ConstantPointerNull::get(builder.getPtrTy())});
    // An undefined argument that nothing depends on, such as an empty comparator, is not parked.
    Bays parked = 0;
    for (Argument &argument : function.args()) {
        Instruction *placeholder = placeholders.lookup(&argument);
        // The slot of a struct passed by value holds the address of the caller's.
        if (argument.hasByValAttr())
            runtime.callCold(
                builder, "copy_rarely",
                {&argument, receivedShadow(argument, builder.getPtrTy()),
                 ConstantInt::get(runtime.sizeType, runtime.sizeOf(argument.getParamByValType()))});
        else if (placeholder && flow.sources[placeholder].place == Source::Eager)
            resolved.push_back(
                {placeholder,
                 joinWithZero(receivedShadow(argument, placeholder->getType()), body)});
        parked |= flow.bays.lookup(placeholder);
    }
    if (parked)
        setParkingWord(
            builder.CreateAnd(builder.CreateTrunc(filled, runtime.sizeType), parked | DC_ANY_BAY));
}

void Lowering::lowerCall(CallBase &call)
{
    moveTo(&call);
    Hints hints = hintsFor(sinksOf(call));
    for (unsigned i = 0; i < call.arg_size(); i++)
        if (call.isByValArgument(i) && runtime.sizeOf(call.getParamByValType(i)))
            hints.states.push_back(runtime.loadStates(builder, call.getArgOperand(i),
                                                      runtime.sizeOf(call.getParamByValType(i))));
    if (mayRunUnknownCode(call))
        hints.states.push_back(runtime.loadAttention(builder));
    SmallVector<Value *> exposed = exposedPointers(call);
    GlobalVariable *exposuresLeft = nullptr;
    if (!exposed.empty()) {
        exposuresLeft = new GlobalVariable(runtime.module, builder.getInt8Ty(), false,
                                           GlobalValue::PrivateLinkage,
                                           builder.getInt8(DC_EXPOSURES_PER_SITE), "defcheck.site");
        hints.others.push_back(builder.CreateLoad(builder.getInt8Ty(), exposuresLeft));
    }
    if (hints.empty())
        return;
    branchIfAny(hints, &call);
    emitChecks(sinksOf(call));
    for (unsigned i = 0; i < call.arg_size(); i++)
        if (call.isByValArgument(i))
            emitReadCheck(call.getArgOperand(i), runtime.sizeOf(call.getParamByValType(i)));
    for (Value *pointer : exposed)
        runtime.callCold(builder, "expose", {call.getCalledOperand(), pointer, exposuresLeft});

    auto offset = [&](unsigned index) {
        return offsetOf(runtime, [&](unsigned i) { return call.getArgOperand(i); }, index);
    };
    auto fits = [&](unsigned index) { return offset(index + 1) <= argumentSpace; };
    uint64_t size = 0;
    for (unsigned i = 0; i < call.arg_size() && fits(i); i++)
        if (call.isByValArgument(i) ||
            any_of(sinksOf(call), [&](const Sink &sink) { return sink.operand == i; }))
            size = offset(i + 1);
    Value *slots = scratch(outgoing, size);
    builder.CreateMemSetInline(slots, Align(slotSize), builder.getInt8(0), builder.getInt64(size));
    for (const Sink &sink : sinksOf(call))
        if (sink.kind == Sink::Argument && fits(sink.operand))
            putInSlots(slots, offset(sink.operand), sink);
    for (unsigned i = 0; i < call.arg_size() && fits(i); i++)
        if (call.isByValArgument(i))
            builder.CreateStore(call.getArgOperand(i),
                                builder.CreateConstGEP1_64(builder.getInt8Ty(), slots, offset(i)));
    parkEdges(sinksOf(call));
    runtime.callCold(builder, "pass",
                     {call.getCalledOperand(), slots,
                      sizeArgument(size, passesWritablePointer(call) ? 0 : DC_HOOK_NO_POINTERS),
                      placesOf(runtime, call, size)});
}

Value *Lowering::takeResult(CallBase &call, Type *type)
{
    uint64_t size = slotsFor(runtime, call.getType());
    if (size > resultSpace)
        return Constant::getNullValue(type);
    Value *slots = scratch(outgoing, size);
    runtime.callCold(builder, "take_result", {call.getCalledOperand(), slots, sizeArgument(size)});
    return builder.CreateAlignedLoad(type, slots, Align(1));
}

void Lowering::lowerReturn(ReturnInst &exit)
{
    Function &function = flow.function;
    if (exit.getParent()->getTerminatingMustTailCall() ||
        (!exit.getReturnValue() && !isExposed(function)))
        return;
    moveTo(&exit);
    Hints hints = hintsFor(sinksOf(exit));
    hints.states.push_back(runtime.loadAttention(builder));
    branchIfAny(hints, &exit);
    emitReadChecks(sinksOf(exit));
    uint64_t size = sinksOf(exit).empty() ? 0 : slotsFor(runtime, function.getReturnType());
    size = size > resultSpace ? 0 : size;
    Value *slots = scratch(outgoing, size);
    if (size) {
        builder.CreateMemSetInline(slots, Align(slotSize), builder.getInt8(0),
                                   builder.getInt64(size));
        putInSlots(slots, 0, sinksOf(exit).front());
    }
    Value *caller = builder.CreateIntrinsic(Intrinsic::returnaddress, {}, builder.getInt32(0));
    uint32_t flags = function.getName() == "main" ? DC_HOOK_FROM_MAIN : 0;
    runtime.callCold(builder, "give_result", {&function, slots, sizeArgument(size, flags), caller});
}

} // namespace defcheck
