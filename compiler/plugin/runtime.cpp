#include "runtime.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace defcheck
{
namespace
{
constexpr uint64_t largestInlineRange = 128;

constexpr unsigned foldableOffsetBits = 20;
constexpr unsigned x86ArgumentRegisters = 6, armArgumentRegisters = 4;
constexpr StringLiteral stubSuffix = ".stub";

constexpr uint64_t inEveryByte(uint8_t value)
{
    return UINT64_C(0x0101010101010101) * value;
}

// Of which the linker keeps one copy in each module.
Function *sharedFunction(Module &module, StringRef name, FunctionType *type)
{
    Function *function =
        Function::createWithDefaultAttr(type, GlobalValue::LinkOnceODRLinkage, 0, name, &module);
    function->setVisibility(GlobalValue::HiddenVisibility);
    function->setComdat(module.getOrInsertComdat(name));
    BasicBlock::Create(module.getContext(), "", function);
    return function;
}

Function *moduleHook(Module &module, StringRef name)
{
    // With the version in the name, a stale object is noticed among fresh ones.
    Function *hook = sharedFunction(module, (name + ".v" + Twine(DC_CHECKED_ABI_VERSION)).str(),
                                    FunctionType::get(Type::getVoidTy(module.getContext()), false));
    IRBuilder<>(&hook->front()).CreateRetVoid();
    return hook;
}
} // namespace

Runtime::Runtime(Module &module)
    : module(module), layout(module.getDataLayout()),
      sizeType(layout.getIntPtrType(module.getContext())),
      isArm(Triple(module.getTargetTriple()).isArch32Bit())
{
}

CallInst *Runtime::call(Builder &builder, StringRef name, ArrayRef<Value *> arguments)
{
    SmallVector<Type *> types;
    for (Value *argument : arguments)
        types.push_back(argument->getType());
    FunctionCallee hook = module.getOrInsertFunction(
        (hookPrefix + name).str(), FunctionType::get(builder.getInt64Ty(), types, false));
    auto *function = cast<Function>(hook.getCallee());
    function->addFnAttr(Attribute::NoUnwind);
    function->addFnAttr(Attribute::NonLazyBind);
    return builder.CreateCall(hook, arguments);
}

// A call through the GOT would tempt the compiler to keep the hook's address in a register, and
// one through the PLT could clobber a register that cold hooks preserve.
Function *Runtime::stubFor(Function &hook)
{
    std::string name = (hook.getName() + stubSuffix).str();
    if (Function *known = module.getFunction(name))
        return known;
    Function *stub = sharedFunction(module, name, hook.getFunctionType());
    stub->setCallingConv(CallingConv::PreserveMost);
    stub->addFnAttr(Attribute::Naked);
    stub->addFnAttr(Attribute::NoUnwind);
    Builder builder(&stub->front());
    builder.CreateCall(InlineAsm::get(FunctionType::get(builder.getVoidTy(), false),
                                      ("jmp *" + hook.getName() + "@GOTPCREL(%rip)").str(), "",
                                      true));
    builder.CreateUnreachable();
    return stub;
}

CallInst *Runtime::callCold(Builder &builder, StringRef name, ArrayRef<Value *> arguments)
{
    // Arguments on the stack leave all registers to the hot path.
    SmallVector<Value *> all(isArm ? 0 : x86ArgumentRegisters, PoisonValue::get(sizeType));
    append_range(all, arguments);
    CallInst *cold = call(builder, name, all);
    // Merged calls would report under one line.
    cold->addFnAttr(Attribute::NoMerge);
    // With this, addresses are computed at the call and not on the hot path.
    cold->addFnAttr(Attribute::Cold);
    if (!isArm) {
        cold->setCalledOperand(stubFor(*cast<Function>(cold->getCalledOperand())));
        cold->setCallingConv(CallingConv::PreserveMost);
    }
    return cold;
}

CallInst *Runtime::followScript(Builder &builder, ArrayRef<Value *> arguments)
{
    // The runtime finds the inputs as an array on the stack.
    SmallVector<Value *> all(arguments);
    if (isArm)
        all.insert(all.begin() + 1, armArgumentRegisters - 1, PoisonValue::get(sizeType));
    return callCold(builder, "follow", all);
}

StringRef Runtime::coldHookOf(const CallInst &call)
{
    StringRef name = call.getCalledOperand()->getName();
    name.consume_back(stubSuffix);
    return call.hasFnAttr(Attribute::Cold) && name.consume_front(hookPrefix) ? name : "";
}

iterator_range<User::op_iterator> Runtime::coldArguments(CallInst &call) const
{
    return drop_begin(call.args(), isArm ? 0 : x86ArgumentRegisters);
}

void Runtime::bindHooksForResolvers()
{
    if (!isArm || module.ifunc_empty())
        return;
    for (Function &hook : module) {
        if (!hook.isDeclaration() || !hook.getName().starts_with(hookPrefix))
            continue;
        auto *pointer = cast<GlobalVariable>(
            module.getOrInsertGlobal((hook.getName() + ".pointer").str(), hook.getType()));
        pointer->setLinkage(GlobalValue::PrivateLinkage);
        pointer->setInitializer(&hook);
        for (Use &use : make_early_inc_range(hook.uses()))
            if (auto *call = dyn_cast<CallBase>(use.getUser()); call && call->isCallee(&use))
                use.set(new LoadInst(hook.getType(), pointer, "", true, placeOf(call)));
    }
}

Value *Runtime::stateAddress(Builder &builder, Value *pointer)
{
    if (isArm) {
        Value *chunk =
            builder.CreateLShr(builder.CreatePtrToInt(pointer, sizeType), DC_SHADOW_CHUNK_SHIFT);
        Value *deltas = module.getOrInsertGlobal("__defcheck_shadow_deltas", sizeType);
        Value *delta = builder.CreateLoad(sizeType, builder.CreateGEP(sizeType, deltas, chunk));
        return builder.CreateIntToPtr(
            builder.CreateAdd(builder.CreatePtrToInt(pointer, sizeType), delta),
            builder.getPtrTy());
    }
    auto [base, offset] = splitAddress(pointer, layout);
    Value *flipped = mirrors.addresses.lookup(base);
    if (!flipped)
        flipped = builder.CreateIntToPtr(
            builder.CreateXor(builder.CreatePtrToInt(base, sizeType), DC_SHADOW_FLIP),
            builder.getPtrTy());
    return builder.CreatePtrAdd(flipped, builder.getInt64(offset + DC_SHADOW_OFFSET));
}

Value *Runtime::loadStates(Builder &builder, Value *pointer, uint64_t size)
{
    if (size > largestInlineRange)
        return builder.getTrue();
    Value *states = stateAddress(builder, pointer), *any = nullptr;
    uint64_t word = std::min<uint64_t>(llvm::bit_floor(size), layout.getPointerSize());
    for (uint64_t offset = 0; offset < size; offset += word) {
        Value *address =
            builder.CreateConstGEP1_64(builder.getInt8Ty(), states, std::min(offset, size - word));
        Value *part = builder.CreateAlignedLoad(builder.getIntNTy(8 * word), address, Align(1));
        any = any ? builder.CreateOr(any, part) : part;
    }
    return any;
}

Value *Runtime::loadNoAccess(Builder &builder, Value *pointer, uint64_t size)
{
    Value *states = loadStates(builder, pointer, size);
    unsigned bits = states->getType()->getIntegerBitWidth();
    return isa<Constant>(states)
               ? states
               : builder.CreateAnd(states, APInt::getSplat(bits, APInt(8, DC_STATE_NOACCESS)));
}

void Runtime::define(Builder &builder, Value *pointer, uint64_t size)
{
    if (size > largestInlineRange)
        call(builder, "define", {pointer, ConstantInt::get(sizeType, size)});
    else if (size <= 8 && isPowerOf2_64(size))
        builder.CreateAlignedStore(builder.getIntN(8 * size, 0), stateAddress(builder, pointer),
                                   Align(1));
    else
        builder.CreateMemSetInline(stateAddress(builder, pointer), Align(1), builder.getInt8(0),
                                   builder.getInt64(size));
}

void Runtime::define(Builder &builder, Value *pointer, Value *size)
{
    if (auto *constant = dyn_cast<ConstantInt>(size))
        define(builder, pointer, constant->getZExtValue());
    else
        call(builder, "define", {pointer, builder.CreateZExtOrTrunc(size, sizeType)});
}

void Runtime::startVariable(Builder &builder, Value *pointer, Value *size, Constant *variable)
{
    auto *constant = dyn_cast<ConstantInt>(size);
    if (isArm || !constant || constant->getZExtValue() > largestInlineRange) {
        call(builder, "start_variable", {pointer, size, variable});
        return;
    }
    uint64_t padded = alignTo(constant->getZExtValue(), DC_GRANULE);
    auto fill = [&](Value *start, Value *word, Value *trailer) {
        builder.CreateAlignedStore(builder.CreateVectorSplat(padded / DC_GRANULE, word), start,
                                   Align(DC_GRANULE));
        builder.CreateStore(trailer,
                            builder.CreateConstGEP1_64(builder.getInt8Ty(), start, padded));
    };
    fill(pointer, loadPattern(builder, builder.getInt64Ty()), variable);
    fill(stateAddress(builder, pointer), builder.getInt64(inEveryByte(DC_STATE_FRESH)),
         builder.getInt64(DC_STATE_TRAILER));
}

Value *Runtime::loadPattern(Builder &builder, Type *type)
{
    LoadInst *word = builder.CreateLoad(
        builder.getInt64Ty(), module.getOrInsertGlobal("__defcheck_pattern", builder.getInt64Ty()));
    word->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(module.getContext(), {}));
    unsigned bits = layout.getTypeSizeInBits(type), words = divideCeil(bits, 64);
    Value *all = words == 1 ? word
                            : builder.CreateBitCast(builder.CreateVectorSplat(words, word),
                                                    builder.getIntNTy(64 * words));
    return builder.CreateBitOrPointerCast(builder.CreateTrunc(all, builder.getIntNTy(bits)), type);
}

GlobalVariable *Runtime::attention()
{
    auto *word = cast<GlobalVariable>(
        module.getOrInsertGlobal("__defcheck_attention", Type::getInt32Ty(module.getContext())));
    word->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
    return word;
}

Value *Runtime::loadAttention(Builder &builder)
{
    return builder.CreateLoad(builder.getInt32Ty(), attention());
}

void Runtime::stopWatching(Builder &builder)
{
    builder.CreateStore(
        builder.getInt8(0),
        builder.CreateConstGEP1_32(builder.getInt8Ty(), attention(), DC_ATTENTION_WATCHING));
}

Constant *Runtime::text(const Metadata *string)
{
    Constant *&known = texts[string];
    if (!known)
        known = Builder(module.getContext())
                    .CreateGlobalString(cast<MDString>(string)->getString(), "defcheck.text", 0,
                                        &module);
    return known;
}

Constant *Runtime::text(StringRef string)
{
    return text(MDString::get(module.getContext(), string));
}

Constant *Runtime::table(ArrayRef<uint8_t> bytes)
{
    Constant *contents = ConstantDataArray::get(module.getContext(), bytes);
    Constant *&known = tables[contents];
    if (!known) {
        auto *global = new GlobalVariable(module, contents->getType(), true,
                                          GlobalValue::PrivateLinkage, contents, "defcheck.script");
        global->setAlignment(Align(1));
        known = global;
    }
    return known;
}

Constant *Runtime::describe(const MDNode *variable, uint64_t size)
{
    Constant *&known = descriptions[{variable, size}];
    if (!known) {
        Builder builder(module.getContext());
        Constant *fields = ConstantStruct::getAnon(
            {builder.getInt32(DC_VARIABLE_MAGIC), builder.getInt32(size),
             mdconst::extract<ConstantInt>(variable->getOperand(VariableLine)), builder.getInt32(0),
             text(variable->getOperand(VariableName)), text(variable->getOperand(VariableFunction)),
             text(variable->getOperand(VariableFile))});
        known = new GlobalVariable(module, fields->getType(), false, GlobalValue::PrivateLinkage,
                                   fields, "defcheck.variable");
    }
    return known;
}

uint64_t Runtime::sizeOf(Type *type) const
{
    return layout.getTypeStoreSize(type);
}

void Runtime::registerModule()
{
    Function *start = moduleHook(module, "defcheck.start"),
             *end = moduleHook(module, "defcheck.end");
    Builder builder(&start->front().front());
    call(builder, "module_start", {builder.getInt32(DC_CHECKED_ABI_VERSION), start});
    builder.SetInsertPoint(&end->front().front());
    call(builder, "module_end", {end});
    appendToGlobalCtors(module, start, 0, start);
    appendToGlobalDtors(module, end, 0, end);
}

std::pair<Value *, int64_t> splitAddress(Value *pointer, const DataLayout &layout)
{
    APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
    Value *base = pointer->stripAndAccumulateConstantOffsets(layout, offset, true);
    if (!offset.isSignedIntN(foldableOffsetBits) || base->getType() != pointer->getType())
        return {pointer, 0};
    return {base, offset.getSExtValue()};
}

bool isChecked(const Function &function)
{
    return !function.isDeclarationForLinker() && function.hasFnAttribute(Attribute::SanitizeMemory);
}

bool isExposed(const Function &function)
{
    return !function.hasLocalLinkage() || function.hasAddressTaken();
}

Value *anyBits(Builder &builder, Value *value)
{
    Type *type = value->getType();
    if (type->isAggregateType()) {
        Value *any = builder.getFalse();
        unsigned count =
            type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
        for (unsigned i = 0; i < count; i++)
            any = builder.CreateOr(
                builder.CreateIsNotNull(anyBits(builder, builder.CreateExtractValue(value, i))),
                any);
        return any;
    }
    unsigned bits = type->getPrimitiveSizeInBits();
    value = builder.CreateBitCast(value, builder.getIntNTy(bits));
    return bits > 64 ? builder.CreateIsNotNull(value) : value;
}

} // namespace defcheck
