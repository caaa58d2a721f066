// Turns one function's planned flow into code.
#ifndef DEFCHECK_PLUGIN_LOWERING_H
#define DEFCHECK_PLUGIN_LOWERING_H

#include "flow.h"

#include <llvm/IR/IntrinsicInst.h>

namespace defcheck
{

class Lowering
{
public:
    Lowering(Runtime &runtime, Flow &flow);
    void run();

private:
    using Hints = SmallVector<Value *>;

    // Branches off before `before` if any hint is not zero. The builder is left on the cold path.
    // `hotOnly`, if given, receives a place that only the hot path passes.
    void branchIfAny(const Hints &hints, Instruction *before, Instruction **hotOnly = nullptr);
    void moveTo(Instruction *before);

    // On the hot path, zero; on the cold path that the builder is on, `shadow`.
    Value *joinWithZero(Value *shadow, Instruction *before);

    Value *scratch(AllocaInst *&slot, uint64_t size);
    Value *asInteger(Value *value);
    Value *sizeArgument(uint64_t size, uint32_t flags = 0);
    Source *waitingSource(Value *root);
    Hints hintsFor(ArrayRef<Sink> sinks);
    ArrayRef<Sink> sinksOf(Instruction &user);
    void lowerChecks(Instruction &user, ArrayRef<Sink> sinks);
    void lowerRead(LoadInst &load);
    void lowerIntrinsic(IntrinsicInst &intrinsic);
    void lowerInstruction(Instruction &instruction);
    void lowerSource(Instruction &placeholder, const Source &source);
    void removeUnusedSteps();

    // In writes.cpp.
    void guardWrite(Instruction &user, Value *pointer, uint64_t size,
                    function_ref<Hints()> sourceHints, function_ref<void()> emitColdPath);
    void lowerDefiningWrite(Instruction &user, Value *pointer, uint64_t size);
    void lowerStore(StoreInst &store);
    void lowerOverlapCheck(MemTransferInst &copy, uint64_t size);
    void lowerFillOrCopy(MemIntrinsic &write);

    // In cold-paths.cpp.
    void emitReadCheck(Value *pointer, uint64_t size);
    void emitReadChecks(ArrayRef<Sink> sinks);
    SmallVector<Value *, 3> loadArguments(const Source &source, uint32_t flags = 0);
    Value *exactLoad(const Source &source, Type *type, uint32_t flags = 0);
    Value *exactRoot(Value *root);
    Value *exactShadow(const Sink &sink);
    void blameUnsetLocals(const Sink &sink);
    uint32_t originFlag(const Sink &sink);
    const Source *plainLoad(const Sink &sink);
    void emitCheck(ArrayRef<Sink> parts, uint64_t size);
    void emitChecks(ArrayRef<Sink> sinks);
    void recordStore(StoreInst &store, const Sink &sink);

    // In calls.cpp.
    void lowerEntry();
    void lowerCall(CallBase &call);
    void lowerReturn(ReturnInst &exit);
    void putInSlots(Value *slots, uint64_t offset, const Sink &sink);
    Value *takeResult(CallBase &call, Instruction &placeholder);
    Value *receivedShadow(const Argument &argument, Type *type);
    Value *anyNeededBitsReceived();

    Runtime &runtime;
    Flow &flow;
    Builder builder;
    DenseMap<Value *, Instruction *> placeholders;
    SmallVector<std::pair<Instruction *, Value *>> resolved;
    AllocaInst *valueScratch = nullptr, *outgoing = nullptr, *incoming = nullptr,
               *variadic = nullptr;

    // Not zero if `incoming` was filled, with bits that some sink depends on.
    Value *received = nullptr;
};

} // namespace defcheck

#endif
