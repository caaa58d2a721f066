// On x86_64, nearby addresses are equally far from their states. So that distance is worked out
// once, before a loop or where a much used base is made, and indexing serves the states too.
#include "flow.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace defcheck
{
namespace
{
// The distance changes only in the middle of the shadow, much further than this from any memory.
constexpr int nearBits = 38;

// With steps this small, no loop gets that far.
constexpr int stepBits = 10;

constexpr unsigned maxDepth = 8, maxValuesInCycle = 32;

// Fewer accesses do not pay for working out the distance.
constexpr size_t manyAccesses = 4;

using NotingBuilder = IRBuilder<ConstantFolder, IRBuilderCallbackInserter>;

IRBuilderCallbackInserter noteIn(Mirrors &mirrors)
{
    return {[&mirrors](Instruction *made) { mirrors.code.push_back(made); }};
}

// Finds an anchor: a value that is known at `start`, and near every value that another has later.
class Anchors
{
public:
    Anchors(const DominatorTree &dominators, Instruction &start, Mirrors &mirrors)
        : dominators(dominators), start(start), layout(start.getModule()->getDataLayout()),
          builder(start.getContext(), ConstantFolder(), noteIn(mirrors))
    {
        builder.SetInsertPoint(&start);
    }

    // The two differ by less than 2 to the `bits`. Null if there is none.
    Value *find(Value *value, int bits, unsigned depth = 0);

private:
    bool isKnown(Value *value) const
    {
        return dominators.dominates(value, &start);
    }

    bool isSmall(Value *value, int bits) const;
    Value *beforeStep(Value *value) const;
    Value *findForCycle(Value *value, int bits, unsigned depth);
    Value *findForElement(GetElementPtrInst &element, int bits, unsigned depth);

    const DominatorTree &dominators;
    Instruction &start;
    const DataLayout &layout;
    NotingBuilder builder;
};

int strideBits(const gep_type_iterator &index, const DataLayout &layout)
{
    return index.isStruct()
               ? 0
               : Log2_64_Ceil(std::max<uint64_t>(1, index.getSequentialElementStride(layout)));
}

bool Anchors::isSmall(Value *value, int bits) const
{
    return value->getType()->isIntegerTy() &&
           int(value->getType()->getIntegerBitWidth() - ComputeNumSignBits(value, layout)) <= bits;
}

// If `value` is a small step away from another, that one.
Value *Anchors::beforeStep(Value *value) const
{
    if (auto *sum = dyn_cast<BinaryOperator>(value); sum && sum->getOpcode() == Instruction::Add)
        return isSmall(sum->getOperand(1), stepBits) ? sum->getOperand(0) : nullptr;
    auto *element = dyn_cast<GetElementPtrInst>(value);
    if (!element || element->getNumIndices() != 1)
        return nullptr;
    return isSmall(element->getOperand(1), stepBits - strideBits(gep_type_begin(element), layout))
               ? element->getPointerOperand()
               : nullptr;
}

Value *Anchors::findForCycle(Value *value, int bits, unsigned depth)
{
    Value *anchor = nullptr;
    SmallSetVector<Value *, 8> cycle;
    cycle.insert(value);
    for (size_t i = 0; i < cycle.size(); i++) {
        Value *member = cycle[i];
        if (i == maxValuesInCycle || bits < nearBits - stepBits)
            return nullptr;
        bool isInside = !isKnown(member);
        if (auto *phi = dyn_cast<PHINode>(member); phi && isInside) {
            cycle.insert(phi->op_begin(), phi->op_end());
        } else if (auto *choice = dyn_cast<SelectInst>(member); choice && isInside) {
            cycle.insert(choice->op_begin() + 1, choice->op_end());
        } else if (Value *before = isInside ? beforeStep(member) : nullptr) {
            cycle.insert(before);
        } else {
            // Anything else could add a large step in each round.
            Value *first =
                !isInside || isSmall(member, bits) ? find(member, bits, depth + 1) : nullptr;
            if (!first || (anchor && first != anchor))
                return nullptr;
            anchor = first;
        }
    }
    return anchor;
}

Value *Anchors::findForElement(GetElementPtrInst &element, int bits, unsigned depth)
{
    Value *base = find(element.getPointerOperand(), bits, depth + 1);
    SmallVector<Value *> indices;
    bool isAtBase = true;
    for (auto index = gep_type_begin(element); base && index != gep_type_end(element); ++index) {
        Value *anchor = index.isStruct()
                            ? index.getOperand()
                            : find(index.getOperand(), bits - strideBits(index, layout), depth + 1);
        if (!anchor)
            return nullptr;
        isAtBase &= isa<Constant>(anchor) && cast<Constant>(anchor)->isNullValue();
        indices.push_back(anchor);
    }
    return !base || isAtBase ? base
                             : builder.CreateGEP(element.getSourceElementType(), base, indices);
}

Value *Anchors::find(Value *value, int bits, unsigned depth)
{
    if (isSmall(value, bits))
        return Constant::getNullValue(value->getType());
    if (isKnown(value))
        return value;
    if (depth == maxDepth ||
        !(value->getType()->isPointerTy() || value->getType()->isIntegerTy(64)))
        return nullptr;
    if (isa<PHINode, SelectInst>(value))
        return findForCycle(value, bits, depth);
    if (auto *element = dyn_cast<GetElementPtrInst>(value))
        return findForElement(*element, bits, depth);
    auto *sum = dyn_cast<BinaryOperator>(value);
    if (!sum || (sum->getOpcode() != Instruction::Add && sum->getOpcode() != Instruction::Sub))
        return nullptr;
    Value *left = find(sum->getOperand(0), bits - 1, depth + 1);
    Value *right = left ? find(sum->getOperand(1), bits - 1, depth + 1) : nullptr;
    if (!right)
        return nullptr;
    return isa<Constant>(right) && cast<Constant>(right)->isNullValue()
               ? left
               : builder.CreateBinOp(sum->getOpcode(), left, right);
}

class Planner
{
public:
    Planner(Function &function, Mirrors &mirrors)
        : mirrors(mirrors), dominators(function), loops(dominators),
          builder(function.getContext(), ConstantFolder(), noteIn(mirrors))
    {
    }

    bool mirrorInLoop(Instruction &pointer);
    bool mirrorFrom(Instruction &start, Instruction &pointer);
    void mirrorTogether(ArrayRef<Instruction *> pointers);

private:
    Instruction &distanceAt(Instruction &start, Value *anchor);
    Value *shifted(Value *pointer, Instruction &distance);

    Mirrors &mirrors;
    DominatorTree dominators;
    LoopInfo loops;
    NotingBuilder builder;
    DenseMap<std::pair<Value *, Value *>, Value *> distances, shifts;
};

// Unlike flipping the bit, this holds for an anchor beyond either end of the address space.
Instruction &Planner::distanceAt(Instruction &start, Value *anchor)
{
    Value *&distance = distances[{&start, anchor}];
    if (!distance) {
        builder.SetInsertPoint(&start);
        Value *isLow = builder.CreateICmpSLT(builder.CreatePtrToInt(anchor, builder.getInt64Ty()),
                                             builder.getInt64(DC_SHADOW_FLIP));
        distance = builder.Insert(SelectInst::Create(isLow, builder.getInt64(DC_SHADOW_FLIP),
                                                     builder.getInt64(-DC_SHADOW_FLIP)));
    }
    return *cast<Instruction>(distance);
}

Value *Planner::shifted(Value *pointer, Instruction &distance)
{
    if (Value *known = shifts.lookup({pointer, &distance}))
        return known;
    bool isEarlier = dominators.dominates(pointer, &distance);
    auto *element = isEarlier ? nullptr : dyn_cast<GetElementPtrInst>(pointer);
    Value *base = element ? shifted(element->getPointerOperand(), distance) : nullptr;
    Instruction &last = isEarlier ? distance : *cast<Instruction>(pointer);
    builder.SetInsertPoint(isa<PHINode>(last) ? &*last.getParent()->getFirstInsertionPt()
                                              : last.getNextNode());
    // As an integer, so that the compiler does not take the states for part of the variable.
    return shifts[{pointer, &distance}] =
               element ? builder.CreateGEP(element->getSourceElementType(), base,
                                           SmallVector<Value *>(element->indices()))
                       : builder.CreateIntToPtr(
                             builder.CreateAdd(builder.CreatePtrToInt(pointer, distance.getType()),
                                               &distance),
                             pointer->getType());
}

bool Planner::mirrorFrom(Instruction &start, Instruction &pointer)
{
    Value *anchor = Anchors(dominators, start, mirrors).find(&pointer, nearBits);
    if (anchor)
        mirrors.addresses[&pointer] = shifted(&pointer, distanceAt(start, anchor));
    return anchor;
}

bool Planner::mirrorInLoop(Instruction &pointer)
{
    SmallVector<Instruction *> starts;
    for (Loop *loop = loops.getLoopFor(pointer.getParent()); loop; loop = loop->getParentLoop())
        starts.push_back(dominators[loop->getHeader()]->getIDom()->getBlock()->getTerminator());
    return any_of(reverse(starts), [&](Instruction *start) { return mirrorFrom(*start, pointer); });
}

// Only along one path do the pointers share the cost.
void Planner::mirrorTogether(ArrayRef<Instruction *> pointers)
{
    Instruction &first = *pointers.front();
    SmallVector<Instruction *> later = {&first};
    for (Instruction *pointer : pointers)
        if (dominators.dominates(later.back(), pointer))
            later.push_back(pointer);
    if (later.size() >= manyAccesses)
        for (Instruction *pointer : later)
            mirrorFrom(first, *pointer);
}
} // namespace

Mirrors planMirrors(const Flow &flow)
{
    SetVector<Instruction *> pointers;
    for (Instruction *access : flow.program)
        if (Value *pointer = getLoadStorePointerOperand(access);
            pointer && mayHoldUndefined(pointer)) {
            auto *base = dyn_cast<Instruction>(
                splitAddress(pointer, access->getModule()->getDataLayout()).first);
            if (isa_and_nonnull<GetElementPtrInst, PHINode, SelectInst>(base))
                pointers.insert(base);
        }
    Mirrors mirrors;
    Planner planner(flow.function, mirrors);
    MapVector<Value *, SmallVector<Instruction *>> byBase;
    for (Instruction *pointer : pointers)
        if (!planner.mirrorInLoop(*pointer) && isa<GetElementPtrInst>(pointer))
            byBase[pointer->getOperand(0)].push_back(pointer);
    for (auto &[base, elements] : byBase)
        if (elements.size() >= manyAccesses)
            planner.mirrorTogether(elements);
    return mirrors;
}

void removeUnused(Mirrors &mirrors)
{
    for (Instruction *instruction : reverse(mirrors.code))
        if (instruction->use_empty())
            instruction->eraseFromParent();
    mirrors = {};
}

} // namespace defcheck
