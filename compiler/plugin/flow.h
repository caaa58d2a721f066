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
    Value *value = nullptr;
    bool isPrivate = false;

    // Where a sink finds the exact bits.
    enum Place : uint8_t {
        Waiting, // in the load's memory, which has not changed
        Parked,  // in a bay
        Eager,   // in a register, which the hot path fills
    } place = Waiting;
};

// An operand whose undefined bits matter.
struct Sink {
    enum Kind {
        Branch,
        Use,
        Store,
        Argument,
        Result,
        Edge, // the user is a terminator, and the bits go to a parked phi of a successor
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

    // Of an edge. Where the phi's old bits are needed along the other edge, only this one sets
    // them.
    PHINode *phi = nullptr;
    bool isConditional = false;

    Value *value() const
    {
        return user->getOperand(operand);
    }
};

// A bay is 8 bytes of the frame in which cold paths park undefined bits. A set of them has the
// layout of the parking word, which tells the hot path which bays hold any.
using Bays = uint32_t;
constexpr uint64_t baySize = 8;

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

    // The bays of each parked root, and those that are needed after each sink or parked source.
    DenseMap<const Value *, Bays> bays{};
    DenseMap<const Instruction *, Bays> liveBays{};
};

// Finds sources and sinks, and has LLVM's MemorySanitizer pass connect them.
void propagate(Module &module, ModuleAnalysisManager &analyses, MutableArrayRef<Flow> flows);

// Moves as much of the computing of shadows as it can off the hot path.
void planGuards(Flow &flow);

// Gives bays to the roots, and returns those for which there are none.
SmallVector<Instruction *> assignBays(Flow &flow, ArrayRef<Instruction *> roots);

// Where a parameter's bits arrive, in bytes from the first.
uint64_t slotOffset(const Argument &argument);

// Before optimisation: keeps the optimiser from reading memory that the program does not.
void forbidSpeculativeReads(Function &function);

// Finds the accesses whose address needs a check, and lets planned guards do what they can of it.
void planAccesses(Flow &flow);

// Works out the addresses of states ahead, where one sum serves many accesses.
Mirrors planMirrors(const Flow &flow);
void removeUnused(Mirrors &mirrors);

// Replaces what it can of a cold path with one call, which follows a script.
void condense(Runtime &runtime, BasicBlock &coldPath);

// Emits the guards and their cold paths.
void lower(Runtime &runtime, Flow &flow);

// Whether undefined bits are handed to the callee, and may come back from it.
bool handsOverShadows(const CallBase &call);

bool isShadowed(const Value *pointer);
bool mayHoldUndefined(const Value *pointer);

} // namespace defcheck

#endif
