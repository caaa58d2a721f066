#include "equivalents.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsARM.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

namespace defcheck
{
namespace
{
using namespace PatternMatch;

// Has the pass take a value as defined.
Value *defined(Value *value)
{
    if (auto *instruction = dyn_cast<Instruction>(value))
        instruction->setMetadata(LLVMContext::MD_nosanitize, MDNode::get(value->getContext(), {}));
    return value;
}

// If the bits under one of these two masks are defined, the others cannot move that set bit.
Value *upToLowestBit(IRBuilderBase &builder, Value *value)
{
    Value *less = builder.CreateSub(value, ConstantInt::get(value->getType(), 1));
    return defined(builder.CreateXor(value, less));
}

Value *downToHighestBit(IRBuilderBase &builder, Value *value)
{
    Type *type = value->getType();
    Value *zeros = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, builder.CreateOr(value, 1),
                                                 builder.getFalse());
    return defined(builder.CreateAShr(
        ConstantInt::get(type, APInt::getSignMask(type->getScalarSizeInBits())), zeros));
}

Value *countUnder(IRBuilderBase &builder, IntrinsicInst &count, Value *mask)
{
    return builder.CreateBinaryIntrinsic(count.getIntrinsicID(),
                                         builder.CreateAnd(count.getArgOperand(0), mask),
                                         builder.getFalse());
}

Value *reversedBits(IRBuilderBase &builder, Value *value)
{
    Type *type = value->getType();
    unsigned bits = type->getScalarSizeInBits();
    if (!isPowerOf2_32(bits) || bits < 8)
        return defined(builder.CreateUnaryIntrinsic(Intrinsic::bitreverse, value));
    if (bits > 8)
        value = builder.CreateUnaryIntrinsic(Intrinsic::bswap, value);
    // Within each byte: swap the nibbles, then the pairs of bits, then the bits.
    for (auto [distance, lowHalves] : {std::pair(4, 0x0f), {2, 0x33}, {1, 0x55}}) {
        Constant *mask = ConstantInt::get(type, APInt::getSplat(bits, APInt(8, lowHalves)));
        Value *raised = builder.CreateShl(builder.CreateAnd(value, mask), distance);
        value =
            builder.CreateOr(raised, builder.CreateAnd(builder.CreateLShr(value, distance), mask));
    }
    return value;
}

Value *signBits(IRBuilderBase &builder, Value *vector, Type *result)
{
    auto *type = FixedVectorType::getInteger(cast<FixedVectorType>(vector->getType()));
    Value *signs = builder.CreateIsNeg(builder.CreateBitCast(vector, type));
    return builder.CreateZExt(
        builder.CreateBitCast(signs, builder.getIntNTy(type->getNumElements())), result);
}

Value *hasNoBits(IRBuilderBase &builder, Value *vector, Type *result)
{
    Type *whole = builder.getIntNTy(vector->getType()->getPrimitiveSizeInBits());
    return builder.CreateZExt(builder.CreateIsNull(builder.CreateBitCast(vector, whole)), result);
}

// One lane of zeros settles a minimum, and one of ones a maximum, whatever the other holds.
Value *settledAtExtreme(IRBuilderBase &builder, Value *result, bool isMaximum)
{
    Type *type = result->getType();
    if (!isMaximum)
        return builder.CreateAnd(
            result, defined(builder.CreateSExt(builder.CreateIsNotNull(result), type)));
    Value *isFull = builder.CreateICmpEQ(result, Constant::getAllOnesValue(type));
    return builder.CreateOr(result, defined(builder.CreateSExt(isFull, type)));
}

// NEON has no movemask, and gathers the lanes' answers pair by pair.
Value *pairwise(IRBuilderBase &builder, IntrinsicInst &call)
{
    unsigned count = cast<FixedVectorType>(call.getType())->getNumElements();
    auto lanes = [&](unsigned first) {
        return builder.CreateShuffleVector(call.getArgOperand(0), call.getArgOperand(1),
                                           createStrideMask(first, 2, count));
    };
    Value *even = lanes(0), *odd = lanes(1);
    if (call.getIntrinsicID() == Intrinsic::arm_neon_vpadd)
        return builder.CreateAdd(even, odd);
    bool isMaximum = call.getIntrinsicID() == Intrinsic::arm_neon_vpmaxu;
    Intrinsic::ID choice = isMaximum ? Intrinsic::umax : Intrinsic::umin;
    return settledAtExtreme(builder, builder.CreateBinaryIntrinsic(choice, even, odd), isMaximum);
}

Value *equivalentOfIntrinsic(IRBuilderBase &builder, IntrinsicInst &call)
{
    Type *type = call.getType();
    Value *first = call.arg_size() ? call.getArgOperand(0) : nullptr;
    switch (call.getIntrinsicID()) {
    case Intrinsic::cttz:
        return countUnder(builder, call, upToLowestBit(builder, first));
    case Intrinsic::ctlz:
        return countUnder(builder, call, downToHighestBit(builder, first));
    case Intrinsic::bitreverse:
        return reversedBits(builder, first);
    case Intrinsic::x86_sse2_pmovmskb_128:
    case Intrinsic::x86_avx2_pmovmskb:
    case Intrinsic::x86_sse_movmsk_ps:
    case Intrinsic::x86_sse2_movmsk_pd:
    case Intrinsic::x86_avx_movmsk_ps_256:
    case Intrinsic::x86_avx_movmsk_pd_256:
        return signBits(builder, first, type);
    case Intrinsic::x86_sse41_ptestz:
    case Intrinsic::x86_avx_ptestz_256:
        return hasNoBits(builder, builder.CreateAnd(first, call.getArgOperand(1)), type);
    case Intrinsic::x86_sse41_ptestc:
    case Intrinsic::x86_avx_ptestc_256:
        return hasNoBits(builder,
                         builder.CreateAnd(builder.CreateNot(first), call.getArgOperand(1)), type);
    case Intrinsic::umin:
    case Intrinsic::vector_reduce_umin:
        return first->getType()->isVectorTy() ? settledAtExtreme(builder, &call, false) : nullptr;
    case Intrinsic::umax:
    case Intrinsic::vector_reduce_umax:
        return first->getType()->isVectorTy() ? settledAtExtreme(builder, &call, true) : nullptr;
    case Intrinsic::arm_neon_vminu:
        return settledAtExtreme(builder, &call, false);
    case Intrinsic::arm_neon_vmaxu:
        return settledAtExtreme(builder, &call, true);
    case Intrinsic::arm_neon_vpadd:
    case Intrinsic::arm_neon_vpmaxu:
    case Intrinsic::arm_neon_vpminu:
        return type->isIntOrIntVectorTy() ? pairwise(builder, call) : nullptr;
    default:
        return nullptr;
    }
}

// Without optimisation, each mention of a variable is a load of its own.
bool isSameValue(const Value *a, const Value *b)
{
    const auto *first = dyn_cast<LoadInst>(a), *second = dyn_cast<LoadInst>(b);
    if (!first || !second || !first->isIdenticalTo(second) || !first->isSimple() ||
        first->getParent() != second->getParent())
        return a == b;
    if (second->comesBefore(first))
        std::swap(first, second);
    return none_of(make_range(first->getIterator(), second->getIterator()),
                   [](const Instruction &between) {
                       // The stores that are added for the pass go to a global.
                       const auto *store = dyn_cast<StoreInst>(&between);
                       return between.mayWriteToMemory() &&
                              !(store && store->getPointerOperand()->getName() == probeName);
                   });
}

// x & -x, x ^ (x - 1) and ~x & (x - 1) have no bit above the lowest of x. Returns that x, or null.
Value *sourceOfLowestBit(Instruction &instruction)
{
    Value *value = nullptr, *again = nullptr;
    auto lessOne = m_CombineOr(m_Add(m_Value(again), m_AllOnes()), m_Sub(m_Value(again), m_One()));
    auto negated = m_CombineOr(m_Neg(m_Value(again)), m_Add(m_Not(m_Value(again)), m_One()));
    bool fits = match(&instruction, m_c_And(m_Value(value), negated)) ||
                match(&instruction, m_c_Xor(m_Value(value), lessOne)) ||
                match(&instruction, m_c_And(m_Not(m_Value(value)), lessOne));
    return fits && isSameValue(value, again) ? value : nullptr;
}

Value *equivalentOf(IRBuilderBase &builder, Instruction &instruction)
{
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
        return equivalentOfIntrinsic(builder, *call);
    Value *source = sourceOfLowestBit(instruction);
    return source ? builder.CreateAnd(&instruction, upToLowestBit(builder, source)) : nullptr;
}
} // namespace

void Equivalents::substitute(Instruction &original)
{
    if (!isa<IntrinsicInst, BinaryOperator>(original) || original.use_empty())
        return;
    IRBuilder<ConstantFolder, IRBuilderCallbackInserter> builder(
        original.getContext(), ConstantFolder(),
        {[this](Instruction *made) { added.insert(made); }});
    builder.SetInsertPoint(original.getNextNode());
    builder.SetCurrentDebugLocation(original.getDebugLoc());
    Value *equivalent = equivalentOf(builder, original);
    if (!isa_and_nonnull<Instruction>(equivalent))
        return;
    original.replaceUsesWithIf(
        equivalent, [this](Use &use) { return !contains(cast<Instruction>(use.getUser())); });
    substitutions.push_back({equivalent, &original});
}

void Equivalents::restore()
{
    for (auto [equivalent, original] : substitutions)
        equivalent->replaceAllUsesWith(original);
}

bool mixesLanes(const Instruction &instruction)
{
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call || !call->getCalledFunction()->isTargetIntrinsic())
        return false;
    StringRef name = call->getCalledFunction()->getName();
    static constexpr StringLiteral families[] = {
        ".pshuf",      "perm",        ".phadd",      ".phsub",    ".hadd",
        ".hsub",       ".phminpos",   ".vtest",      ".ptestnzc", ".neon.vtb",
        ".neon.vpadd", ".neon.vpmax", ".neon.vpmin",
    };
    return any_of(families, [&](StringRef family) { return name.contains(family); });
}

} // namespace defcheck
