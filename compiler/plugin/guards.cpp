#include "flow.h"
#include "locals.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/Dominators.h>

namespace defcheck
{
namespace
{
// A longer formula runs on the hot path, or chains of arithmetic would be repeated at every sink.
constexpr size_t maxFormula = 64;
constexpr size_t maxRoots = 12;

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
    DenseSet<const Value *> stepsReachedFrom(SmallVector<Instruction *> work) const;
    void zeroUnreachedPhis();
    void simplifySteps();
    void numberWrites();
    bool collectFormula(Value *value, Sink &sink);
    void noteWholeCheck(Value *value, Instruction *user);
    bool wasChecked(Value *root, Instruction *before) const;
    void needOnHotPath(Value *shadow);
    void planSink(Sink &sink);
    void planEdges(PHINode &phi);
    void planPhis();
    void dropDefinedPhis();
    bool canWait(const Source &source, const Instruction &user) const;
    void placeRoots();

    Flow &flow;
    DominatorTree dominators;

    // Equal for two instructions if nothing writes to memory between them.
    DenseMap<const Value *, unsigned> writeNumbers;
    DenseMap<Value *, SmallVector<Instruction *, 2>> wholeChecks;
    DenseSet<Value *> hot;
    SetVector<Value *> needed; // the roots of all sinks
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

DenseSet<const Value *> Planner::stepsReachedFrom(SmallVector<Instruction *> work) const
{
    DenseSet<const Value *> reached(work.begin(), work.end());
    while (!work.empty())
        for (User *user : work.pop_back_val()->users())
            if (asStep(user) && reached.insert(user).second)
                work.push_back(cast<Instruction>(user));
    return reached;
}

void Planner::zeroUnreachedPhis()
{
    DenseSet<const Value *> reached =
        stepsReachedFrom(SmallVector<Instruction *>(make_first_range(flow.sources)));
    for (BasicBlock &block : flow.function)
        for (PHINode &phi : make_early_inc_range(block.phis()))
            if (asStep(&phi) && !reached.contains(&phi))
                replaceStep(&phi, Constant::getNullValue(phi.getType()));
}

void Planner::simplifySteps()
{
    // The program's own values must not be reasoned about: their undefined bits are the point.
    SimplifyQuery query(flow.function.getParent()->getDataLayout(), nullptr, &dominators, nullptr,
                        nullptr, false, false);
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
            source->place = Source::Eager;
        Instruction *step = asStep(value);
        if (!hot.insert(value).second || !step)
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
    bool isShort = collectFormula(sink.shadow, sink);
    if (!isShort) {
        sink.formula.clear();
        sink.roots = {sink.shadow};
    }
    erase_if(sink.roots, [&](Value *root) {
        // An edge is taken after its terminator's own checks.
        return wasChecked(root, sink.user) ||
               (sink.phi && is_contained(wholeChecks.lookup(root), sink.user));
    });
    if (isShort && !sink.roots.empty() && (sink.kind == Sink::Use || sink.kind == Sink::Branch))
        noteWholeCheck(sink.shadow, sink.user);
}

void Planner::planEdges(PHINode &phi)
{
    SmallPtrSet<BasicBlock *, 8> seen;
    for (Use &incoming : phi.incoming_values())
        if (BasicBlock *from = phi.getIncomingBlock(incoming); seen.insert(from).second) {
            Sink edge = {Sink::Edge, from->getTerminator(), UINT_MAX};
            edge.shadow = incoming;
            edge.phi = &phi;
            planSink(edge);
            needed.insert(edge.roots.begin(), edge.roots.end());
            flow.sinks[edge.user].push_back(edge);
        }
}

void Planner::planPhis()
{
    // Correct programs carry unset locals round their loops, which must not make those cold.
    SmallVector<Instruction *> unsetLocals;
    for (auto &[placeholder, source] : flow.sources)
        if (unsetVariable(source.value))
            unsetLocals.push_back(placeholder);
    DenseSet<const Value *> oftenUndefined = stepsReachedFrom(unsetLocals);
    for (size_t i = 0; i < needed.size(); i++) {
        Value *root = needed[i];
        auto *phi = dyn_cast<PHINode>(root);
        if (oftenUndefined.contains(root) || (!phi && !asSource(root)))
            needOnHotPath(root);
        else if (phi && !hot.contains(phi))
            planEdges(*phi);
    }
}

// Such a phi gets only values that have passed a check.
void Planner::dropDefinedPhis()
{
    DenseMap<Value *, SmallVector<PHINode *, 2>> feeds;
    for (auto &sinks : make_second_range(flow.sinks))
        for (Sink &sink : sinks)
            for (Value *root : sink.phi ? ArrayRef(sink.roots) : ArrayRef<Value *>())
                feeds[root].push_back(sink.phi);
    SetVector<Value *> reached;
    for (Value *root : needed)
        if (!isa<PHINode>(root) || hot.contains(root))
            reached.insert(root);
    for (size_t i = 0; i < reached.size(); i++)
        for (PHINode *phi : feeds.lookup(reached[i]))
            reached.insert(phi);
    for (auto &sinks : make_second_range(flow.sinks)) {
        for (Sink &sink : sinks)
            erase_if(sink.roots, [&](Value *root) { return !reached.contains(root); });
        erase_if(sinks, [&](const Sink &sink) {
            return sink.phi ? !reached.contains(sink.phi) || hot.contains(sink.phi)
                            : sink.roots.empty();
        });
    }
}

// A cold path can look at a load's memory for as long as that is unchanged.
bool Planner::canWait(const Source &source, const Instruction &user) const
{
    return isa<LoadInst>(source.value) &&
           writeNumbers.lookup(source.value) == writeNumbers.lookup(&user);
}

void Planner::placeRoots()
{
    SetVector<Instruction *> parked;
    for (auto &[user, sinks] : flow.sinks)
        for (Sink &sink : sinks)
            for (Value *root : sink.roots)
                if (Source *source = asSource(root);
                    !hot.contains(root) && !(source && canWait(*source, *user)))
                    parked.insert(cast<Instruction>(root));
    for (Instruction *root : parked)
        if (Source *source = asSource(root))
            source->place = Source::Parked;
    for (Instruction *root : assignBays(flow, parked.getArrayRef()))
        needOnHotPath(root);
    for (Value *root : hot)
        flow.bays.erase(root);
    for (auto &sinks : make_second_range(flow.sinks))
        erase_if(sinks, [&](const Sink &sink) { return sink.phi && !flow.bays.count(sink.phi); });
}

void Planner::plan()
{
    simplifySteps();
    zeroUnreachedPhis();
    simplifySteps();
    numberWrites();
    for (Instruction *instruction : flow.program)
        if (auto *found = flow.sinks.find(instruction); found != flow.sinks.end())
            for (Sink &sink : found->second) {
                sink.shadow = sink.probe->getOperand(0);
                sink.probe->eraseFromParent();
                planSink(sink);
                needed.insert(sink.roots.begin(), sink.roots.end());
            }
    planPhis();
    dropDefinedPhis();
    placeRoots();
}
} // namespace

void planGuards(Flow &flow)
{
    Planner(flow).plan();
}

} // namespace defcheck
