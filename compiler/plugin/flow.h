// How undefined bits flow through one function's registers, from sources to sinks.
#ifndef DEFCHECK_PLUGIN_FLOW_H
#define DEFCHECK_PLUGIN_FLOW_H

#include "runtime.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/PassManager.h>

namespace defcheck
{

// A value that brings undefined bits in: a load, a parameter, a call's result or an unset local.
struct Source {
    Value *value;
    bool isPrivate = false;

    // Its exact bits are needed on the hot path. Otherwise only cold paths work them out.
    bool isEager = false;
};

// An operand whose undefined bits matter.
struct Sink {
    enum Kind {
        Branch,
        Use,
        Store,
        Argument,
        Result,
    };

    Kind kind;
    Instruction *user;
    unsigned operand;
    Instruction *probe = nullptr;
    Value *shadow = nullptr;

    // The shadow is zero whenever all of `roots` are, so the hot path tests only those. A cold
    // path repeats `formula`, the steps from them to the shadow.
    SmallVector<Value *, 2> roots = {};
    SmallVector<Instruction *, 0> formula = {};

    // The loads among the roots whose address this sink's guard answers for.
    SmallVector<LoadInst *, 2> reads = {};

    Value *value() const
    {
        return user->getOperand(operand);
    }
};

struct Flow {
    Function &function;

    // The program's own instructions, each block after those that dominate it.
    std::vector<Instruction *> program = {};

    // By the instruction that stands in for the source's shadow.
    MapVector<Instruction *, Source> sources = {};
    MapVector<Instruction *, SmallVector<Sink, 2>> sinks = {};

    // What computes shadows from shadows.
    DenseSet<Instruction *> steps = {};

    // What may write to unaddressable bytes, and the loads that may read them and that no sink's
    // guard answers for.
    DenseSet<const Instruction *> writes = {}, reads = {};
};

// Finds sources and sinks, and has LLVM's MemorySanitizer pass connect them.
void propagate(Module &module, ModuleAnalysisManager &analyses, MutableArrayRef<Flow> flows);

// Moves as much of the computing of shadows as it can off the hot path.
void planGuards(Flow &flow);

// Before optimisation: keeps the optimiser from reading memory that the program does not.
void forbidSpeculativeReads(Function &function);

// Finds the accesses whose address needs a check, and lets planned guards do what they can of it.
void planAccesses(Flow &flow);

// Emits the guards and their cold paths.
void lower(Runtime &runtime, Flow &flow);

// Whether undefined bits are handed to the callee, and may come back from it.
bool handsOverShadows(const CallBase &call);

bool isShadowed(const Value *pointer);
bool mayHoldUndefined(const Value *pointer);

} // namespace defcheck

#endif
