#include "locals.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace defcheck
{
namespace
{
constexpr StringLiteral variableKind = "defcheck.variable";
constexpr StringLiteral variableList = "defcheck.variables";
constexpr StringLiteral valueMark = "defcheck.unset.";
constexpr StringLiteral memoryMark = "defcheck.unset_memory";

// A larger local gets one mark for all its memory, which keeps it out of registers.
constexpr size_t maxMarkedFields = 32;

// A mark's argument holds its field's offset, which makes each field's value a different one, above
// its variable's number in variableList.
constexpr unsigned variableNumberBits = 32;

uint64_t markArgument(uint64_t offset, uint64_t variableNumber)
{
    return offset << variableNumberBits | variableNumber;
}

unsigned variableNumberIn(uint64_t argument)
{
    return argument & maskTrailingOnes<uint64_t>(variableNumberBits);
}

struct Field {
    Type *type;
    uint64_t offset;
};

bool listFields(const DataLayout &layout, Type *type, uint64_t offset,
                SmallVectorImpl<Field> &fields)
{
    if (auto *structure = dyn_cast<StructType>(type)) {
        for (unsigned i = 0; i < structure->getNumElements(); i++)
            if (!listFields(layout, structure->getElementType(i),
                            offset + layout.getStructLayout(structure)->getElementOffset(i),
                            fields))
                return false;
    } else if (auto *array = dyn_cast<ArrayType>(type)) {
        uint64_t stride = layout.getTypeAllocSize(array->getElementType());
        for (uint64_t i = 0; stride && i < array->getNumElements(); i++)
            if (!listFields(layout, array->getElementType(), offset + i * stride, fields))
                return false;
    } else {
        fields.push_back({type, offset});
    }
    return fields.size() <= maxMarkedFields;
}

Function *declareMark(Module &module, const Twine &name, Type *result, Type *argument,
                      MemoryEffects effects)
{
    auto *mark =
        cast<Function>(module.getOrInsertFunction(name.str(), result, argument).getCallee());
    mark->setMemoryEffects(effects);
    for (Attribute::AttrKind kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoSync,
                                     Attribute::NoFree, Attribute::NoCallback})
        mark->addFnAttr(kind);
    mark->addFnAttr("call-inline-cost", "0");
    if (argument->isPointerTy())
        promiseNoCapture(*mark->getArg(0));
    else
        mark->addFnAttr(Attribute::Speculatable);
    return mark;
}

void mark(AllocaInst &alloca, Instruction &start)
{
    Module &module = *alloca.getModule();
    Builder builder(start.getNextNode());
    SmallVector<Field> fields;
    if (!listFields(module.getDataLayout(), alloca.getAllocatedType(), 0, fields)) {
        builder.CreateCall(declareMark(module, memoryMark, builder.getVoidTy(), alloca.getType(),
                                       MemoryEffects::argMemOnly(ModRefInfo::Mod)),
                           &alloca);
        return;
    }
    NamedMDNode *variables = module.getOrInsertNamedMetadata(variableList);
    uint64_t number = variables->getNumOperands();
    variables->addOperand(alloca.getMetadata(variableKind));
    for (Field field : fields) {
        std::string typeName;
        raw_string_ostream(typeName) << *field.type;
        Function *unset = declareMark(module, valueMark + typeName, field.type,
                                      builder.getInt64Ty(), MemoryEffects::none());
        builder.CreateAlignedStore(
            builder.CreateCall(unset, builder.getInt64(markArgument(field.offset, number))),
            builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &alloca, field.offset),
            commonAlignment(alloca.getAlign(), field.offset));
    }
}

bool callsMark(const Value *value, StringRef prefix)
{
    const auto *call = dyn_cast<CallInst>(value);
    return call && call->getCalledFunction() &&
           call->getCalledFunction()->getName().starts_with(prefix);
}

bool isLifetimeStart(const Value *value)
{
    const auto *intrinsic = dyn_cast<IntrinsicInst>(value);
    return intrinsic && intrinsic->getIntrinsicID() == Intrinsic::lifetime_start;
}

// Each use loads the pattern for itself: most are on cold paths, and none then holds a register.
void replaceWithPattern(Runtime &runtime, Instruction &mark)
{
    SmallDenseMap<Instruction *, Value *> loaded;
    for (Use &use : make_early_inc_range(mark.uses())) {
        auto *phi = dyn_cast<PHINode>(use.getUser());
        Instruction *before =
            phi ? phi->getIncomingBlock(use)->getTerminator() : cast<Instruction>(use.getUser());
        Builder builder(before);
        Value *&pattern = loaded[before];
        if (!pattern)
            pattern = runtime.loadPattern(builder, mark.getType());
        use = pattern;
    }
}
} // namespace

const MDNode *variableOf(AllocaInst &alloca)
{
    if (const MDNode *known = alloca.getMetadata(variableKind))
        return known;
    // Without debug information, go by clang's names: "ref.tmp" is a temporary, "x.addr" is x.
    bool isTemporary = alloca.getName().contains(".tmp");
    StringRef name = isTemporary ? "" : alloca.getName().split('.').first, file;
    unsigned line = 0;
    for (const auto *declaration : declarationsOf(alloca)) {
        name = declaration->getVariable()->getName();
        file = declaration->getVariable()->getFilename();
        line = declaration->getVariable()->getLine();
    }
    LLVMContext &context = alloca.getContext();
    // In the order of VariableOperand.
    MDNode *variable = MDNode::get(
        context, {MDString::get(context, name.empty() ? "(temporary)" : name),
                  MDString::get(context, demangle(alloca.getFunction()->getName())),
                  MDString::get(context, file),
                  ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), line))});
    alloca.setMetadata(variableKind, variable);
    return variable;
}

const Instruction *initialiserOf(const AllocaInst &alloca, const Instruction &start)
{
    constexpr unsigned lookAhead = 64;
    const DataLayout &layout = alloca.getModule()->getDataLayout();
    uint64_t size = fixedSize(alloca);
    unsigned seen = 0;
    for (const Instruction *next = start.getNextNode(); next && seen < lookAhead;
         next = next->getNextNode()) {
        seen += !isa<AllocaInst>(next);
        if (!is_contained(next->operands(), &alloca))
            continue;
        const auto *store = dyn_cast<StoreInst>(next);
        const auto *fill = dyn_cast<MemIntrinsic>(next);
        const auto *length = fill ? dyn_cast<ConstantInt>(fill->getLength()) : nullptr;
        bool setsAll = store ? store->getPointerOperand() == &alloca &&
                                   layout.getTypeStoreSize(store->getAccessType()) == size
                             : length && fill->getRawDest() == &alloca && length->equalsInt(size);
        return setsAll ? next : nullptr;
    }
    return nullptr;
}

void markUnsetLocals(Function &function)
{
    SmallVector<AllocaInst *> allocas;
    for (Instruction &instruction : instructions(function))
        if (auto *alloca = dyn_cast<AllocaInst>(&instruction))
            allocas.push_back(alloca);
    for (AllocaInst *alloca : allocas) {
        variableOf(*alloca);
        if (function.hasOptNone() || !alloca->isStaticAlloca())
            continue;
        SmallVector<User *> starts;
        copy_if(alloca->users(), std::back_inserter(starts), isLifetimeStart);
        if (starts.empty()) {
            Instruction *lastAlloca = alloca;
            while (isa<AllocaInst>(lastAlloca->getNextNode()))
                lastAlloca = lastAlloca->getNextNode();
            starts.push_back(lastAlloca);
        }
        for (User *start : starts)
            if (!initialiserOf(*alloca, *cast<Instruction>(start)))
                mark(*alloca, *cast<Instruction>(start));
    }
}

void dropMarksInMemory(Function &function)
{
    for (BasicBlock &block : function) {
        SmallPtrSet<const Value *, 16> untouched;
        for (Instruction &instruction : make_early_inc_range(block)) {
            auto *store = dyn_cast<StoreInst>(&instruction);
            if (isa<AllocaInst>(instruction))
                untouched.insert(&instruction);
            else if (isLifetimeStart(&instruction))
                untouched.insert(variableOfLifetime(instruction));
            else if (callsMark(&instruction, memoryMark) ||
                     (store && unsetVariable(store->getValueOperand()) &&
                      untouched.contains(getUnderlyingObject(store->getPointerOperand()))))
                instruction.eraseFromParent();
            else if (instruction.mayWriteToMemory())
                for (const Value *operand : instruction.operands())
                    untouched.erase(getUnderlyingObject(operand));
        }
    }
}

const MDNode *unsetVariable(const Value *value)
{
    if (!callsMark(value, valueMark))
        return nullptr;
    const auto *call = cast<CallInst>(value);
    // The optimiser may have merged the marks of two variables.
    const auto *number = dyn_cast<ConstantInt>(call->getArgOperand(0));
    if (!number)
        return MDNode::get(call->getContext(), {});
    return call->getModule()
        ->getNamedMetadata(variableList)
        ->getOperand(variableNumberIn(number->getZExtValue()));
}

void resolveMarks(Runtime &runtime)
{
    Module &module = runtime.module;
    for (Function &mark : make_early_inc_range(module)) {
        if (!mark.getName().starts_with(valueMark) && mark.getName() != memoryMark)
            continue;
        for (User *call : make_early_inc_range(mark.users())) {
            replaceWithPattern(runtime, *cast<Instruction>(call));
            cast<Instruction>(call)->eraseFromParent();
        }
        mark.eraseFromParent();
    }
    if (NamedMDNode *variables = module.getNamedMetadata(variableList))
        variables->eraseFromParent();
}

} // namespace defcheck
