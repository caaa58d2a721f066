// Undefined bits that outlast their memory lie in bays, which only cold paths touch. The hot path
// keeps one word for all of them.
#include "lowering.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace defcheck
{

void Lowering::startParking(Instruction *body)
{
    Bays all = 0;
    for (Bays bays : make_second_range(flow.bays))
        all |= bays;
    if (!all)
        return;
    scratch(parking, (llvm::bit_width(all) - DC_FIRST_BAY_BIT) * baySize);
    parkingWord = atStartOf(flow.function.getEntryBlock()).CreateAlloca(runtime.sizeType);
    builder.SetInsertPoint(body);
    builder.SetCurrentDebugLocation({});
    setParkingWord(wordOf(0));
}

void Lowering::finishParking()
{
    // Unoptimised code would give each value of the word a place of its own in the frame.
    if (!parkingWord || flow.function.hasOptNone())
        return;
    DominatorTree dominators(flow.function);
    PromoteMemToReg(parkingWord, dominators);
}

Value *Lowering::wordOf(Bays bays)
{
    return ConstantInt::get(runtime.sizeType, bays);
}

Value *Lowering::getParkingWord()
{
    return builder.CreateLoad(runtime.sizeType, parkingWord);
}

void Lowering::setParkingWord(Value *word)
{
    builder.CreateStore(word, parkingWord);
}

Value *Lowering::occupied(Bays bays)
{
    return builder.CreateAnd(builder.CreateTrunc(getParkingWord(), builder.getInt32Ty()), bays);
}

Value *Lowering::bayAddress(Bays bays)
{
    return builder.CreateConstGEP1_64(builder.getInt8Ty(), parking,
                                      (llvm::countr_zero(bays) - DC_FIRST_BAY_BIT) * baySize);
}

Value *Lowering::parkedShadow(Value *root)
{
    Bays bays = flow.bays.lookup(root);
    return builder.CreateSelect(
        builder.CreateIsNotNull(occupied(bays)),
        builder.CreateAlignedLoad(root->getType(), bayAddress(bays), Align(baySize)),
        Constant::getNullValue(root->getType()));
}

void Lowering::vacate(Bays bays)
{
    setParkingWord(builder.CreateAnd(getParkingWord(), builder.CreateNot(wordOf(bays))));
}

void Lowering::park(Value *root, Value *shadow, Value *condition)
{
    Bays bays = flow.bays.lookup(root);
    Value *address = bayAddress(bays), *oldWord = getParkingWord();
    vacate(bays);
    if (auto *constant = dyn_cast<Constant>(shadow); !constant || !constant->isNullValue()) {
        Value *word =
            builder.CreateSelect(builder.CreateIsNotNull(anyBits(builder, shadow)),
                                 builder.CreateOr(oldWord, bays | DC_ANY_BAY), getParkingWord());
        setParkingWord(word);
        if (condition)
            shadow = builder.CreateSelect(
                condition, shadow,
                builder.CreateAlignedLoad(shadow->getType(), address, Align(baySize)));
        builder.CreateAlignedStore(shadow, address, Align(baySize));
    }
    if (condition)
        setParkingWord(builder.CreateSelect(condition, getParkingWord(), oldWord));
}

// Bits that nothing needs any more must not keep guards on their cold paths.
void Lowering::forgetDeadBays()
{
    setParkingWord(liveBays ? builder.CreateSelect(builder.CreateIsNotNull(occupied(liveBays)),
                                                   getParkingWord(), wordOf(0))
                            : wordOf(0));
}

void Lowering::parkEdges(ArrayRef<Sink> sinks)
{
    // One phi may get another's old bits, or its bay.
    SmallVector<std::pair<const Sink *, Value *>> edges;
    for (const Sink &sink : sinks)
        if (sink.phi)
            edges.push_back({&sink, sink.roots.empty() ? Constant::getNullValue(sink.phi->getType())
                                                       : exactShadow(sink)});
    for (auto [edge, shadow] : edges) {
        Value *isTaken = nullptr;
        if (edge->isConditional) {
            auto *branch = cast<BranchInst>(edge->user);
            isTaken = branch->getSuccessor(0) == edge->phi->getParent()
                          ? branch->getCondition()
                          : builder.CreateNot(branch->getCondition());
        }
        park(edge->phi, shadow, isTaken);
    }
}

} // namespace defcheck
