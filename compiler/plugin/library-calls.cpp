#include "library-calls.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace defcheck
{
namespace
{
// A hook gets the function's name. Each other argument is the call's own at that position, or one
// of these two.
using HookArguments = SmallVector<int, 3>;
constexpr int theResult = -1; // so the hook comes after the call
constexpr int noLimit = -2;   // SIZE_MAX

// An entry of specs/libc/checked.spec.
struct LibraryFunction {
    const char *hook = nullptr;
    HookArguments hookArguments = {};

    // The position of a printf format. Such a function may write more than its hook says.
    std::optional<unsigned> format = std::nullopt;

    // The position of a value that the function only stores, and does not act on.
    std::optional<unsigned> storedValue = std::nullopt;

    // Apart from its hook, the function is treated as unknown code.
    bool writesMore = false;
};

// A program may use one of libc's names for a function of its own.
bool fits(const LibraryFunction &function, const CallBase &call)
{
    auto isAvailable = [&](int which) {
        if (which == noLimit)
            return true;
        if (which == theResult)
            return call.getType()->isIntOrPtrTy();
        return unsigned(which) < call.arg_size() &&
               call.getArgOperand(which)->getType()->isIntOrPtrTy();
    };
    return all_of(function.hookArguments, isAvailable) &&
           (!function.format || *function.format < call.arg_size());
}

// Clang gives the forms that a program may replace this attribute, and placement forms not.
bool isNewOrDelete(const Function &function)
{
    StringRef start = function.getName().take_front(4);
    return function.hasFnAttribute(Attribute::NoBuiltin) &&
           is_contained({"_Znw", "_Zna", "_Zdl", "_Zda"}, start);
}

const LibraryFunction *lookUp(const CallBase &call)
{
    static const StringMap<LibraryFunction> functions = {
#include "wrappers/generated/checked-calls.inc"
    };
    const Function *callee = call.getCalledFunction();
    if (!callee || !callee->isDeclarationForLinker())
        return nullptr;
    auto found = functions.find(isNewOrDelete(*callee) ? "free" : callee->getName());
    if (found == functions.end() || call.isMustTailCall())
        return nullptr;
    return fits(found->second, call) ? &found->second : nullptr;
}

void describeFormat(Runtime &runtime, Builder &builder, CallBase &call, unsigned format)
{
    SmallVector<Value *> arguments(drop_begin(call.args(), format));
    if (none_of(arguments, [](Value *value) {
            return value->getType()->isPointerTy() && !isa<Constant>(value);
        }))
        return;
    arguments.insert(arguments.begin(), runtime.text(call.getCalledFunction()->getName()));
    auto *type =
        FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, true);
    builder.CreateCall(runtime.module.getOrInsertFunction((hookPrefix + "use_format").str(), type),
                       arguments);
}

void describeAssembly(Runtime &runtime, Builder &builder, CallBase &call)
{
    unsigned index = 0;
    for (const InlineAsm::ConstraintInfo &operand :
         cast<InlineAsm>(call.getCalledOperand())->ParseConstraints()) {
        if (!operand.hasArg())
            continue;
        Value *pointer = call.getArgOperand(index);
        Type *type = call.getParamElementType(index++);
        if (operand.Type == InlineAsm::isOutput && type && type->isSized() &&
            !pointer->getType()->getPointerAddressSpace())
            runtime.define(builder, pointer, runtime.sizeOf(type));
    }
}

// Valgrind knows a request by rotations that cancel out, and then an instruction that does nothing.
bool isValgrindRequest(const InlineAsm &assembly)
{
    struct Sequence {
        StringLiteral lastRotations, requestMark; // without spaces
    };
    static constexpr Sequence x86 = {"rolq$$61,%rdi;rolq$$51,%rdi", "xchgq%rbx,%rbx"};
    static constexpr Sequence arm = {"ror#29;movr12,r12,ror#19", "orrr10,r10,r10"};

    std::string text(assembly.getAsmString());
    erase_if(text, isSpace);
    auto holds = [code = StringRef(text)](const Sequence &sequence) {
        return code.contains(sequence.lastRotations) && code.contains(sequence.requestMark);
    };
    return holds(x86) || holds(arm);
}
} // namespace

bool isKnownLibraryCall(const CallBase &call)
{
    const LibraryFunction *function = lookUp(call);
    return function && !function->writesMore;
}

bool libraryUsesArgument(const CallBase &call, unsigned index)
{
    const LibraryFunction *function = lookUp(call);
    return function && !function->writesMore && function->storedValue != index;
}

std::optional<HookRanges> hookRangesOf(const CallBase &call)
{
    const LibraryFunction *function = lookUp(call);
    StringRef hook = function && function->hook ? function->hook : "";
    if (!is_contained({"copy", "move", "fill", "compare_bytes"}, hook) ||
        any_of(function->hookArguments, [](int which) { return which < 0; }))
        return std::nullopt;
    HookRanges ranges = {{}, call.getArgOperand(function->hookArguments.back()), hook == "copy"};
    for (int which : ArrayRef(function->hookArguments).drop_back())
        ranges.starts.push_back(call.getArgOperand(which));
    bool hasUsualTypes =
        ranges.size->getType()->isIntegerTy() &&
        all_of(ranges.starts, [](const Value *start) { return start->getType()->isPointerTy(); });
    return hasUsualTypes ? std::optional(ranges) : std::nullopt;
}

void describeLibraryCall(Runtime &runtime, Builder &builder, CallBase &call)
{
    if (call.isInlineAsm())
        return describeAssembly(runtime, builder, call);
    const LibraryFunction *function = lookUp(call);
    if (function && function->format)
        describeFormat(runtime, builder, call, *function->format);
    if (!function || !function->hook)
        return;
    DebugLoc location = builder.getCurrentDebugLocation();
    if (auto next = call.getInsertionPointAfterDef();
        next && is_contained(function->hookArguments, theResult))
        builder.SetInsertPoint(*next);
    builder.SetCurrentDebugLocation(location);
    SmallVector<Value *> arguments = {runtime.text(call.getCalledFunction()->getName())};
    for (int which : function->hookArguments) {
        Value *argument = which == noLimit     ? Constant::getAllOnesValue(runtime.sizeType)
                          : which == theResult ? &call
                                               : call.getArgOperand(which);
        arguments.push_back(argument->getType()->isPointerTy()
                                ? argument
                                : builder.CreateZExtOrTrunc(argument, runtime.sizeType));
    }
    runtime.call(builder, function->hook, arguments);
}

void keepAllocations(Function &function)
{
    for (StringRef name :
         {"malloc", "calloc", "realloc", "aligned_alloc", "memalign", "valloc", "free"})
        if (Function *allocator = function.getParent()->getFunction(name))
            allocator->addFnAttr(Attribute::NoBuiltin);
    // This attribute is what lets new and delete be folded.
    for (Instruction &instruction : instructions(function))
        if (auto *call = dyn_cast<CallBase>(&instruction))
            call->removeFnAttr(Attribute::Builtin);
}

void redirectValgrindRequests(Function &function)
{
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
        auto *call = dyn_cast<CallInst>(&instruction);
        if (!call || !call->isInlineAsm() || call->arg_size() != 2 ||
            !call->getType()->isIntegerTy())
            continue;
        // The words of the request are the pointer operand, and the default result the other.
        unsigned words = call->getArgOperand(0)->getType()->isPointerTy() ? 0 : 1;
        if (!isValgrindRequest(*cast<InlineAsm>(call->getCalledOperand())) ||
            !call->getArgOperand(words)->getType()->isPointerTy())
            continue;
        Builder builder(call);
        Runtime runtime(*function.getParent());
        Value *result = runtime.call(
            builder, "valgrind_request",
            {call->getArgOperand(words),
             builder.CreateZExtOrTrunc(call->getArgOperand(1 - words), runtime.sizeType)});
        call->replaceAllUsesWith(builder.CreateTrunc(result, call->getType()));
        call->eraseFromParent();
    }
}

} // namespace defcheck
