// Turns one function's planned flow into code.
#ifndef DEFCHECK_PLUGIN_LOWERING_H
#define DEFCHECK_PLUGIN_LOWERING_H

#include "flow.h"
#include "library-calls.h"

#include <llvm/IR/IntrinsicInst.h>

namespace defcheck
{

// What LLVM gives a likely branch, against 1.
constexpr uint32_t weightOfHotPath = (1 << 20) - 1;

inline IRBuilder<> atStartOf(BasicBlock &block)
{
    return {&block, block.begin()};
}

class Lowering
{
public:
    Lowering(Runtime &runtime, Flow &flow);
    void run();

private:
    // What a guard tests.
    struct Hints {
        SmallVector<Value *, 2> states = {}; // and whatever else never ends in DC_ANY_BAY
        SmallVector<Value *, 2> others = {};
        Bays bays = 0;

        bool empty() const
        {
            return states.empty() && others.empty() && !bays;
        }
    };

    Value *anyOf(const Hints &hints);

    // Branches off before `before` if any hint is not zero. The builder is left on the cold path.
    // `hotOnly`, if given, receives a place that only the hot path passes.
    void branchIfAny(const Hints &hints, Instruction *before, Instruction **hotOnly = nullptr);
    void branchOff(Value *condition, Instruction *before, Instruction **hotOnly = nullptr);
    void moveTo(Instruction *before);

    // On the hot path, zero; on the cold path that the builder is on, `shadow`.
    Value *joinWithZero(Value *shadow, Instruction *before);

    Value *scratch(AllocaInst *&slot, uint64_t size);
    Value *asInteger(Value *value);
    Value *sizeArgument(uint64_t size, uint32_t flags = 0);
    Source *waitingSource(Value *root);
    Value *statesOf(LoadInst &load);
    Hints hintsFor(ArrayRef<Sink> sinks);
    ArrayRef<Sink> sinksOf(Instruction &user);
    void lowerChecks(Instruction &user, ArrayRef<Sink> sinks);
    void lowerRead(LoadInst &load);
    void lowerKnownCall(CallBase &call);
    void lowerIntrinsic(IntrinsicInst &intrinsic);
    void lowerInstruction(Instruction &instruction);
    void lowerSource(Instruction &placeholder, const Source &source);
    void removeUnusedSteps();

    // In parking.cpp.
    void startParking(Instruction *body);
    void finishParking();
    Value *wordOf(Bays bays);
    Value *getParkingWord();
    void setParkingWord(Value *word);
    Value *occupied(Bays bays);
    Value *bayAddress(Bays bays);
    Value *parkedShadow(Value *root);
    void vacate(Bays bays);
    void park(Value *root, Value *shadow, Value *condition = nullptr);
    void forgetDeadBays();
    void parkEdges(ArrayRef<Sink> sinks);

    // In writes.cpp.
    void guardWrite(Instruction &user, Value *pointer, uint64_t size,
                    function_ref<Hints()> sourceHints, function_ref<void()> emitColdPath);
    void lowerDefiningWrite(Instruction &user, Value *pointer, uint64_t size);
    void lowerStore(StoreInst &store);
    Value *overlap(Value *to, Value *from, Value *size);
    void lowerOverlapCheck(MemTransferInst &copy, Value *size);
    void lowerFillOrCopy(MemIntrinsic &write);

    // In short-ranges.cpp. The builder is left where the hook is to be called.
    void branchUnlessShortAndDefined(const HookRanges &ranges, Instruction &user);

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
    Value *takeResult(CallBase &call, Type *type);
    Value *receivedShadow(const Argument &argument, Type *type);

    Runtime &runtime;
    Flow &flow;
    Builder builder;
    DenseMap<Value *, Instruction *> placeholders;
    SmallVector<std::pair<Instruction *, Value *>> resolved;
    SmallVector<BasicBlock *> coldPaths;
    AllocaInst *valueScratch = nullptr, *outgoing = nullptr, *variadic = nullptr;

    // The bays, in which the parameters' bits also arrive, and the word that tells their state.
    AllocaInst *parking = nullptr, *parkingWord = nullptr;

    // Those that are needed at or after the instruction that is being lowered.
    Bays liveBays = 0;
};

} // namespace defcheck

#endif
