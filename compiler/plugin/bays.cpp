// Shares a frame's bays out among the parked roots, as a compiler does with registers.
#include "flow.h"

#include <llvm/IR/CFG.h>

namespace defcheck
{
namespace
{
class Allocator
{
public:
    Allocator(Flow &flow, ArrayRef<Instruction *> roots);
    bool assign(Instruction &root);

private:
    // The points after which a root's bits are still needed.
    struct Range {
        SmallVector<Instruction *> points;
        SmallPtrSet<const BasicBlock *, 8> passedEnds;
    };

    Range rangeOf(Instruction &root);
    bool planEdges(PHINode &phi, const Range &range);
    Bays choose(Instruction &root, Bays taken) const;

    Flow &flow;
    DenseMap<const Value *, SmallVector<Instruction *>> users;

    // The points are the instructions at which a cold path may use a bay. A block's first has none.
    DenseMap<const Instruction *, Instruction *> previous;
};

Allocator::Allocator(Flow &flow, ArrayRef<Instruction *> roots) : flow(flow)
{
    for (Instruction *root : roots)
        users[root];
    for (auto &[user, sinks] : flow.sinks)
        for (const Sink &sink : sinks)
            for (Value *root : sink.roots)
                if (auto found = users.find(root); found != users.end())
                    found->second.push_back(user);
    for (BasicBlock &block : flow.function) {
        Instruction *last = nullptr;
        for (Instruction &point : block)
            if (point.isTerminator() || flow.sinks.count(&point) ||
                (users.count(&point) && !isa<PHINode>(point)))
                previous[&point] = std::exchange(last, &point);
    }
}

Allocator::Range Allocator::rangeOf(Instruction &root)
{
    Range range;
    SmallPtrSet<Instruction *, 16> seen;
    for (SmallVector<Instruction *> work(users[&root]); !work.empty();) {
        Instruction *point = work.pop_back_val();
        if (point == &root || !seen.insert(point).second)
            continue;
        if (Instruction *before = previous[point]) {
            range.points.push_back(before);
            work.push_back(before);
            continue;
        }
        for (BasicBlock *from : predecessors(point->getParent())) {
            range.points.push_back(from->getTerminator());
            // A phi's bits are set at the ends of its block's predecessors.
            if (point->getParent() != root.getParent() && range.passedEnds.insert(from).second)
                work.push_back(from->getTerminator());
        }
    }
    return range;
}

// False if a cold path could not tell whether the phi's old bits or its new ones are wanted.
bool Allocator::planEdges(PHINode &phi, const Range &range)
{
    for (BasicBlock *from : phi.blocks()) {
        if (!range.passedEnds.contains(from))
            continue;
        if (!isa<BranchInst>(from->getTerminator()))
            return false;
        for (Sink &sink : flow.sinks[from->getTerminator()])
            sink.isConditional |= sink.phi == &phi;
    }
    return true;
}

Bays Allocator::choose(Instruction &root, Bays taken) const
{
    uint64_t count = divideCeil(
        flow.function.getParent()->getDataLayout().getTypeStoreSize(root.getType()), baySize);
    uint64_t first = 0, last = DC_ARGUMENT_SLOTS;
    // A parameter's bits stay where they arrive.
    if (const auto *argument = dyn_cast_or_null<Argument>(flow.sources.lookup(&root).value))
        first = last = slotOffset(*argument) / baySize;
    for (; count && first <= last && first + count <= DC_ARGUMENT_SLOTS; first++)
        if (Bays bays = maskTrailingOnes<Bays>(count) << (DC_FIRST_BAY_BIT + first);
            !(bays & taken))
            return bays;
    return 0;
}

bool Allocator::assign(Instruction &root)
{
    Range range = rangeOf(root);
    Bays taken = 0;
    for (Instruction *point : range.points)
        taken |= flow.liveBays.lookup(point);
    Bays bays = choose(root, taken);
    if (auto *phi = dyn_cast<PHINode>(&root); !bays || (phi && !planEdges(*phi, range)))
        return false;
    for (Instruction *point : range.points)
        flow.liveBays[point] |= bays;
    flow.bays[&root] = bays;
    return true;
}
} // namespace

SmallVector<Instruction *> assignBays(Flow &flow, ArrayRef<Instruction *> roots)
{
    SmallVector<Instruction *> left(roots);
    // After a longjmp, the parking word and the bays could be from different times.
    if (flow.function.callsFunctionThatReturnsTwice())
        return left;
    Allocator allocator(flow, roots);
    // Parameters go first, since they have no choice.
    erase_if(left, [&](Instruction *root) {
        return isa_and_nonnull<Argument>(flow.sources.lookup(root).value) &&
               allocator.assign(*root);
    });
    erase_if(left, [&](Instruction *root) { return allocator.assign(*root); });
    return left;
}

} // namespace defcheck
