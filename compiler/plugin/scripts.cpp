// Cold paths would be most of a checked function's code, and of its compile time. So their scalar
// arithmetic and their hooks become data, which the runtime's scripts.c follows.
#include "flow.h"

#include <llvm/IR/IntrinsicInst.h>

namespace defcheck
{
namespace
{
// A call with its arguments takes about as long to compile as this many other instructions.
constexpr size_t weightOfCall = 4;

bool isScalar(const Value *value)
{
    Type *type = value->getType();
    return type->isPointerTy() || (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
}

// These two give DC_SCRIPT_LAST_CODE if there is none.
dc_script_code codeOfArithmetic(unsigned opcode)
{
    static constexpr std::pair<unsigned, dc_script_code> codes[] = {
        {Instruction::And, DC_SCRIPT_AND},
        {Instruction::Or, DC_SCRIPT_OR},
        {Instruction::Xor, DC_SCRIPT_XOR},
        {Instruction::Add, DC_SCRIPT_ADD},
        {Instruction::Sub, DC_SCRIPT_SUBTRACT},
        {Instruction::Mul, DC_SCRIPT_MULTIPLY},
        {Instruction::Shl, DC_SCRIPT_SHIFT_LEFT},
        {Instruction::LShr, DC_SCRIPT_SHIFT_RIGHT},
        {Instruction::AShr, DC_SCRIPT_SHIFT_RIGHT_SIGNED},
        {Instruction::Select, DC_SCRIPT_SELECT},
        {Instruction::Trunc, DC_SCRIPT_COPY},
        {Instruction::ZExt, DC_SCRIPT_COPY},
        {Instruction::PtrToInt, DC_SCRIPT_COPY},
        {Instruction::IntToPtr, DC_SCRIPT_COPY},
        {Instruction::SExt, DC_SCRIPT_COPY},
        {Instruction::Load, DC_SCRIPT_LOAD},
    };
    for (auto [known, code] : codes)
        if (known == opcode)
            return code;
    return DC_SCRIPT_LAST_CODE;
}

dc_script_code codeOfHook(const CallInst &call)
{
#define NAME(hook) #hook,
    static constexpr StringLiteral names[] = {DC_COLD_HOOKS(NAME)};
#undef NAME
    const auto *found = find(names, Runtime::coldHookOf(call));
    return found == std::end(names) ? DC_SCRIPT_LAST_CODE
                                    : dc_script_code(DC_SCRIPT_HOOKS + (found - names));
}

bool hasStep(const Instruction &instruction)
{
    if (!all_of(instruction.operands(), isScalar) ||
        !(instruction.getType()->isVoidTy() || isScalar(&instruction)))
        return false;
    if (const auto *clearing = dyn_cast<MemSetInst>(&instruction))
        return isa<Constant>(clearing->getValue()) &&
               cast<Constant>(clearing->getValue())->isNullValue();
    if (const auto *call = dyn_cast<CallInst>(&instruction))
        return codeOfHook(*call) != DC_SCRIPT_LAST_CODE;
    if (const auto *element = dyn_cast<GetElementPtrInst>(&instruction))
        return element->getSourceElementType()->isIntegerTy(8);
    return isa<ICmpInst, StoreInst>(instruction) ||
           codeOfArithmetic(instruction.getOpcode()) != DC_SCRIPT_LAST_CODE;
}

// Whether reports would name them alike.
bool isSamePlace(const DILocation *one, const DILocation *other)
{
    return one == other ||
           (one && other && one->getLine() == other->getLine() &&
            one->getFile() == other->getFile() && one->getInlinedAt() == other->getInlinedAt());
}

class Script
{
public:
    explicit Script(Runtime &runtime) : runtime(runtime)
    {
    }

    void add(Instruction &instruction);
    void setResult(Value *result);
    bool isWorthwhile() const;
    Value *emitCall(Builder &builder);

private:
    // Steps count from 0, and inputs from -1 down until their number is known.
    using Index = int;

    struct Step {
        dc_script_code code;
        unsigned bits;
        SmallVector<Index, 4> operands;
        uint32_t constant = 0;
    };

    struct Input {
        Value *value;
        unsigned shift;
    };

    unsigned bitsOf(const Value *value) const;
    Index step(dc_script_code code, unsigned bits, ArrayRef<Index> operands);
    Index constant(uint64_t value, unsigned bits);
    Index joined(Index low, Index high);
    Index input(Value *value, unsigned shift = 0);
    Index indexOf(Value *value);
    Index signExtended(Value *value);
    Index comparison(ICmpInst &comparison);
    Index translate(Instruction &instruction);

    Runtime &runtime;
    SmallVector<Step, 32> steps;
    SmallVector<Input> inputs;
    SmallDenseMap<const Value *, Index, 32> indices;
    size_t weight = 0;
};

unsigned Script::bitsOf(const Value *value) const
{
    return runtime.layout.getTypeSizeInBits(value->getType());
}

Script::Index Script::step(dc_script_code code, unsigned bits, ArrayRef<Index> operands)
{
    steps.push_back({code, bits, SmallVector<Index, 4>(operands)});
    return Index(steps.size()) - 1;
}

Script::Index Script::joined(Index low, Index high)
{
    return step(DC_SCRIPT_OR, 64, {low, step(DC_SCRIPT_SHIFT_LEFT, 64, {high, constant(32, 8)})});
}

Script::Index Script::constant(uint64_t value, unsigned bits)
{
    if (!isInt<32>(SignExtend64(value, bits))) {
        Index low = constant(Lo_32(value), 32);
        return joined(low, constant(Hi_32(value), 32));
    }
    Index index = step(DC_SCRIPT_CONSTANT, bits, {});
    steps.back().constant = SignExtend64(value, bits);
    return index;
}

Script::Index Script::input(Value *value, unsigned shift)
{
    inputs.push_back({value, shift});
    return -Index(inputs.size());
}

Script::Index Script::indexOf(Value *value)
{
    if (auto found = indices.find(value); found != indices.end())
        return found->second;
    Index index;
    if (auto *number = dyn_cast<ConstantInt>(value)) {
        index = constant(number->getZExtValue(), bitsOf(value));
    } else if (isa<ConstantPointerNull, UndefValue>(value)) {
        index = constant(0, 1);
    } else if (auto [base, offset] = value->getType()->isPointerTy()
                                         ? splitAddress(value, runtime.layout)
                                         : std::pair(value, int64_t(0));
               offset) {
        // The hot path has the base in a register, and has no need of the sum.
        index = step(DC_SCRIPT_ADD, bitsOf(value), {indexOf(base), constant(offset, 64)});
    } else if (bitsOf(value) > runtime.sizeType->getBitWidth()) {
        Index low = input(value);
        index = joined(low, input(value, 32));
    } else {
        index = input(value);
    }
    return indices[value] = index;
}

Script::Index Script::signExtended(Value *value)
{
    Index index = indexOf(value);
    return bitsOf(value) == 64 ? index : step(DC_SCRIPT_EXTEND_SIGN, bitsOf(value), {index});
}

Script::Index Script::comparison(ICmpInst &comparison)
{
    Value *left = comparison.getOperand(0), *right = comparison.getOperand(1);
    CmpInst::Predicate predicate = comparison.getPredicate();
    if (comparison.isEquality())
        return step(predicate == CmpInst::ICMP_EQ ? DC_SCRIPT_EQUAL : DC_SCRIPT_UNEQUAL, 1,
                    {indexOf(left), indexOf(right)});
    // All are put as "less": a > b is b < a, and a >= b is the opposite of a < b.
    if (ICmpInst::isGT(predicate) || ICmpInst::isLE(predicate))
        std::swap(left, right);
    Index less = comparison.isSigned()
                     ? step(DC_SCRIPT_LESS_SIGNED, 1, {signExtended(left), signExtended(right)})
                     : step(DC_SCRIPT_LESS, 1, {indexOf(left), indexOf(right)});
    return comparison.isTrueWhenEqual() ? step(DC_SCRIPT_XOR, 1, {less, constant(1, 1)}) : less;
}

Script::Index Script::translate(Instruction &instruction)
{
    SmallVector<Index, 4> operands;
    if (auto *clearing = dyn_cast<MemSetInst>(&instruction))
        return step(DC_SCRIPT_CLEAR, 1,
                    {indexOf(clearing->getRawDest()), indexOf(clearing->getLength())});
    if (auto *call = dyn_cast<CallInst>(&instruction)) {
        for (Value *argument : runtime.coldArguments(*call))
            operands.push_back(indexOf(argument));
        return step(codeOfHook(*call), 64, operands);
    }
    if (auto *store = dyn_cast<StoreInst>(&instruction))
        return step(DC_SCRIPT_STORE, bitsOf(store->getValueOperand()),
                    {indexOf(store->getPointerOperand()), indexOf(store->getValueOperand())});
    if (auto *compare = dyn_cast<ICmpInst>(&instruction))
        return comparison(*compare);
    if (isa<GetElementPtrInst>(instruction))
        return step(DC_SCRIPT_ADD, bitsOf(&instruction),
                    {indexOf(instruction.getOperand(0)), signExtended(instruction.getOperand(1))});
    bool isSigned = isa<SExtInst>(instruction) || instruction.getOpcode() == Instruction::AShr;
    for (Value *operand : instruction.operands())
        operands.push_back(isSigned && operands.empty() ? signExtended(operand) : indexOf(operand));
    if (isa<ZExtInst>(instruction))
        return operands.front();
    return step(codeOfArithmetic(instruction.getOpcode()), bitsOf(&instruction), operands);
}

void Script::add(Instruction &instruction)
{
    Index index = translate(instruction);
    indices[&instruction] = index;
    weight += isa<CallInst>(instruction) ? weightOfCall : 1;
}

void Script::setResult(Value *result)
{
    if (Index index = indexOf(result); index != Index(steps.size()) - 1)
        step(DC_SCRIPT_COPY, 64, {index});
}

bool Script::isWorthwhile() const
{
    return weight > weightOfCall + 1 && inputs.size() + steps.size() <= DC_SCRIPT_MAX_VALUES;
}

Value *Script::emitCall(Builder &builder)
{
    SmallVector<uint8_t, 256> bytes = {uint8_t(inputs.size()), uint8_t(steps.size())};
    for (const Step &step : steps) {
        uint32_t operands = step.constant;
        for (auto [position, index] : enumerate(step.operands))
            operands |= uint32_t(index < 0 ? -index - 1 : inputs.size() + index) << 8 * position;
        bytes.append({uint8_t(step.code), uint8_t(64 - step.bits)});
        for (unsigned i = 0; i < sizeof operands; i++)
            bytes.push_back(operands >> 8 * i);
    }
    SmallVector<Value *> arguments = {runtime.table(bytes)};
    for (auto [value, shift] : inputs)
        arguments.push_back(
            value->getType()->isPointerTy()
                ? value
                : builder.CreateZExtOrTrunc(shift ? builder.CreateLShr(value, shift) : value,
                                            runtime.sizeType));
    return runtime.followScript(builder, arguments);
}

// What has no step of its own stays code, and so does all that must come before it.
SmallVector<Instruction *> tailWithSteps(BasicBlock &block, DebugLoc &location)
{
    for (Instruction &instruction : make_early_inc_range(block))
        if (!instruction.isTerminator() && !hasStep(instruction) &&
            !instruction.mayReadOrWriteMemory() && &instruction != &block.front() &&
            none_of(instruction.operands(), [&](Value *operand) {
                return isa<Instruction>(operand) &&
                       cast<Instruction>(operand)->getParent() == &block;
            })) {
            instruction.removeFromParent();
            instruction.insertInto(&block, block.begin());
        }
    SmallVector<Instruction *> tail;
    bool hasHook = false;
    for (Instruction &instruction : drop_begin(reverse(block))) {
        bool isHook = isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction);
        if (!hasStep(instruction) ||
            (isHook && hasHook && !isSamePlace(instruction.getDebugLoc(), location)))
            break;
        if (!hasHook)
            location = instruction.getDebugLoc();
        hasHook |= isHook;
        tail.push_back(&instruction);
    }
    return tail;
}
} // namespace

void condense(Runtime &runtime, BasicBlock &coldPath)
{
    DebugLoc location;
    SmallVector<Instruction *> backwards = tailWithSteps(coldPath, location);
    Script script(runtime);
    Instruction *result = nullptr;
    for (Instruction *instruction : reverse(backwards)) {
        if (any_of(instruction->users(),
                   [&](User *user) { return cast<Instruction>(user)->getParent() != &coldPath; }) &&
            std::exchange(result, instruction))
            return;
        script.add(*instruction);
    }
    if (result)
        script.setResult(result);
    if (!script.isWorthwhile())
        return;
    Builder builder(coldPath.getTerminator());
    builder.SetCurrentDebugLocation(location);
    Value *returned = script.emitCall(builder);
    if (result)
        result->replaceAllUsesWith(result->getType()->isPointerTy()
                                       ? builder.CreateIntToPtr(returned, result->getType())
                                       : builder.CreateTrunc(returned, result->getType()));
    for (Instruction *instruction : backwards)
        instruction->eraseFromParent();
}

} // namespace defcheck
