#include "flow.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/Dominators.h>

namespace defcheck
{
namespace
{
// A longer formula runs on the hot path, or chains of arithmetic would be repeated at every sink.
constexpr size_t maxFormula = 64;
constexpr size_t maxRoots = 6;

class Planner
{
public:
    explicit Planner(Flow &flow) : flow(flow), dominators(flow.function)
    {
    }

    void plan();

private:
    Instruction *asStep(Value *value) const;
    Source *asSource(Value *value) const;
    void replaceStep(Instruction *step, Value *value);
    void zeroUnreachedPhis();
    void simplifySteps();
    void numberWrites();
    bool collectFormula(Value *value, Sink &sink);
    void noteWholeCheck(Value *value, Instruction *user);
    bool wasChecked(Value *root, Instruction *before) const;
    void needOnHotPath(Value *shadow);
    void planSink(Sink &sink);

    Flow &flow;
    DominatorTree dominators;

    // Equal for two instructions if nothing writes to memory between them.
    DenseMap<const Value *, unsigned> writeNumbers;
    DenseMap<Value *, SmallVector<Instruction *, 2>> wholeChecks;
    DenseSet<Value *> hot;
};

Instruction *Planner::asStep(Value *value) const
{
    auto *instruction = dyn_cast<Instruction>(value);
    return instruction && flow.steps.contains(instruction) ? instruction : nullptr;
}

Source *Planner::asSource(Value *value) const
{
    auto *found = flow.sources.find(dyn_cast<Instruction>(value));
    return found == flow.sources.end() ? nullptr : &found->second;
}

void Planner::replaceStep(Instruction *step, Value *value)
{
    step->replaceAllUsesWith(value);
    flow.steps.erase(step);
    step->eraseFromParent();
}

void Planner::zeroUnreachedPhis()
{
    DenseSet<const User *> reached;
    SmallVector<Instruction *> work(make_first_range(flow.sources));
    while (!work.empty())
        for (User *user : work.pop_back_val()->users())
            if (asStep(user) && reached.insert(user).second)
                work.push_back(cast<Instruction>(user));
    for (BasicBlock &block : flow.function)
        for (PHINode &phi : make_early_inc_range(block.phis()))
            if (asStep(&phi) && !reached.contains(&phi))
                replaceStep(&phi, Constant::getNullValue(phi.getType()));
}

void Planner::simplifySteps()
{
    // The program's own values must not be reasoned about: their undefined bits are the point.
    SimplifyQuery query(flow.function.getParent()->getDataLayout(), nullptr, &dominators, nullptr, nullptr,
                        false, false);
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&flow.function))
        for (Instruction &instruction : make_early_inc_range(*block))
            if (Value *simpler =
                    asStep(&instruction) ? simplifyInstruction(&instruction, query) : nullptr)
                replaceStep(&instruction, simpler);
}

void Planner::numberWrites()
{
    unsigned last = 0, current = 0;
    DenseMap<const BasicBlock *, unsigned> atEnd;
    const BasicBlock *block = nullptr;
    for (Instruction *instruction : flow.program) {
        if (instruction->getParent() != block) {
            block = instruction->getParent();
            unsigned inherited = atEnd.lookup(block->getSinglePredecessor());
            current = inherited ? inherited : ++last;
        }
        writeNumbers[instruction] = current;
        if (instruction->mayWriteToMemory())
            current = ++last;
        if (instruction->isTerminator())
            atEnd[block] = current;
    }
}

bool Planner::collectFormula(Value *value, Sink &sink)
{
    Instruction *step = asStep(value);
    if (asSource(value) || isa_and_nonnull<PHINode>(step)) {
        if (!is_contained(sink.roots, value))
            sink.roots.push_back(value);
        return sink.roots.size() <= maxRoots;
    }
    if (!step || is_contained(sink.formula, step))
        return true;
    // A placeholder counts the step on the way down, which bounds the recursion.
    sink.formula.push_back(nullptr);
    if (sink.formula.size() > maxFormula ||
        !all_of(step->operands(), [&](Value *operand) { return collectFormula(operand, sink); }))
        return false;
    sink.formula.erase(find(sink.formula, nullptr));
    sink.formula.push_back(step);
    return true;
}

// Once all of a value's bits have been reported on, it counts as defined.
void Planner::noteWholeCheck(Value *value, Instruction *user)
{
    Instruction *step = asStep(value);
    wholeChecks[value].push_back(user);
    if (step && (step->getOpcode() == Instruction::Or || isa<ZExtInst, SExtInst>(step)))
        for (Value *operand : step->operands())
            noteWholeCheck(operand, user);
}

bool Planner::wasChecked(Value *root, Instruction *before) const
{
    auto found = wholeChecks.find(root);
    return found != wholeChecks.end() && any_of(found->second, [&](Instruction *check) {
               return check != before &&
                      (check->getParent() == before->getParent()
                           ? check->comesBefore(before)
                           : dominators.dominates(check->getParent(), before->getParent()));
           });
}

void Planner::needOnHotPath(Value *shadow)
{
    for (SmallVector<Value *> work = {shadow}; !work.empty();) {
        Value *value = work.pop_back_val();
        if (Source *source = asSource(value))
            source->isEager = true;
        Instruction *step = asStep(value);
        if (!step || !hot.insert(step).second)
            continue;
        auto *phi = dyn_cast<PHINode>(step);
        for (Use &operand : step->operands()) {
            if (wasChecked(operand, phi ? phi->getIncomingBlock(operand)->getTerminator() : step))
                operand = Constant::getNullValue(operand->getType());
            work.push_back(operand);
        }
    }
}

void Planner::planSink(Sink &sink)
{
    sink.shadow = sink.probe->getOperand(0);
    bool isShort = collectFormula(sink.shadow, sink);
    if (!isShort) {
        sink.formula.clear();
        sink.roots = {sink.shadow};
    }
    erase_if(sink.roots, [&](Value *root) { return wasChecked(root, sink.user); });
    if (isShort && !sink.roots.empty() && (sink.kind == Sink::Use || sink.kind == Sink::Branch))
        noteWholeCheck(sink.shadow, sink.user);
}

void Planner::plan()
{
    simplifySteps();
    zeroUnreachedPhis();
    simplifySteps();
    numberWrites();
    for (Instruction *instruction : flow.program)
        if (auto *found = flow.sinks.find(instruction); found != flow.sinks.end())
            for (Sink &sink : found->second)
                planSink(sink);

    for (auto &[user, sinks] : flow.sinks) {
        for (Sink &sink : sinks) {
            sink.probe->eraseFromParent();
            for (Value *root : sink.roots) {
                // A cold path can look at a load's memory for as long as that is unchanged.
                Source *source = asSource(root);
                bool canWait =
                    source && (isa<Argument>(source->value) ||
                               (isa<LoadInst>(source->value) &&
                                writeNumbers.lookup(source->value) == writeNumbers.lookup(user)));
                if (!canWait)
                    needOnHotPath(root);
            }
        }
        erase_if(sinks, [](const Sink &sink) { return sink.roots.empty(); });
    }
}
} // namespace

void planGuards(Flow &flow)
{
    Planner(flow).plan();
}

} // namespace defcheck
