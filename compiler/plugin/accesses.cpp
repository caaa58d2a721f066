// Which loads and stores may touch unaddressable bytes, and which guard finds out.
#include "flow.h"
#include "locals.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace defcheck
{
namespace
{
const Value *writtenPointer(const Instruction &instruction)
{
    if (const auto *store = dyn_cast<StoreInst>(&instruction))
        return store->getPointerOperand();
    return isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(instruction)
               ? instruction.getOperand(0)
               : nullptr;
}

bool mayBeUnaddressable(const Value *pointer)
{
    return mayHoldUndefined(pointer) && !isPrivate(pointer);
}

// Such a write must end whatever marks an earlier frame has left.
DenseSet<const Instruction *> findInitialisers(const Flow &flow)
{
    DenseSet<const Instruction *> initialisers;
    for (const Instruction *start : flow.program) {
        const Value *variable = isa<LifetimeIntrinsic>(start) ? variableOfLifetime(*start) : start;
        if (const auto *alloca = dyn_cast<AllocaInst>(variable))
            initialisers.insert(initialiserOf(*alloca, *start));
    }
    return initialisers;
}

// A sink in the load's block is sure to be reached, and its guard tests the load's states anyway.
void handReadsToSinks(Flow &flow, Instruction &user, MutableArrayRef<Sink> sinks)
{
    for (Sink &sink : sinks)
        for (Value *root : sink.roots) {
            auto *found = flow.sources.find(dyn_cast<Instruction>(root));
            auto *load = found == flow.sources.end() || found->second.place != Source::Waiting
                             ? nullptr
                             : dyn_cast<LoadInst>(found->second.value);
            if (load && load->getParent() == user.getParent() && flow.reads.erase(load))
                sink.reads.push_back(load);
        }
}

template <typename Holder> void forgetResultSize(Holder &holder)
{
    holder.removeRetAttr(Attribute::Dereferenceable);
    holder.removeRetAttr(Attribute::DereferenceableOrNull);
    holder.removeFnAttr(Attribute::AllocSize);
}
} // namespace

// The optimiser takes a reference's target, or a new block, to be readable for ever, and would move
// a load from it above the test that tells whether it has been freed.
void forbidSpeculativeReads(Function &function)
{
    forgetResultSize(function);
    for (Argument &argument : function.args()) {
        argument.removeAttr(Attribute::Dereferenceable);
        argument.removeAttr(Attribute::DereferenceableOrNull);
    }
    for (Instruction &instruction : instructions(function))
        if (auto *call = dyn_cast<CallBase>(&instruction)) {
            forgetResultSize(*call);
            if (Function *callee = call->getCalledFunction())
                forgetResultSize(*callee);
        }
}

void planAccesses(Flow &flow)
{
    DenseSet<const Instruction *> initialisers = findInitialisers(flow);
    for (Instruction *instruction : flow.program) {
        if (auto *found = flow.sinks.find(instruction); found != flow.sinks.end())
            handReadsToSinks(flow, *instruction, found->second);
        const auto *load = dyn_cast<LoadInst>(instruction);
        if (load && mayBeUnaddressable(load->getPointerOperand()) && !load->getType()->isEmptyTy())
            flow.reads.insert(load);
        if (const Value *pointer = writtenPointer(*instruction);
            pointer && mayBeUnaddressable(pointer) && !initialisers.contains(instruction))
            flow.writes.insert(instruction);
    }
}

} // namespace defcheck
