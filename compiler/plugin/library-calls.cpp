#include "library-calls.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace defcheck
{
namespace
{
struct LibraryFunction {
    const char *hook;

    // A digit is that argument, 'r' the result (so the hook comes after the call), 'm' SIZE_MAX.
    StringRef hookArguments;

    // The position of a printf format. Such a function may write more than its hook says.
    int format = -1;
};

const LibraryFunction *lookUp(const CallBase &call)
{
    static const StringMap<LibraryFunction> functions = {
        {"memcpy", {"copy", "012"}},
        {"__memcpy_chk", {"copy", "012"}},
        {"memmove", {"copy", "012"}},
        {"__memmove_chk", {"copy", "012"}},
        {"mempcpy", {"copy", "012"}},
        {"__mempcpy_chk", {"copy", "012"}},
        {"bcopy", {"copy", "102"}},
        {"memset", {"define", "02"}},
        {"__memset_chk", {"define", "02"}},
        {"bzero", {"define", "01"}},
        {"explicit_bzero", {"define", "01"}},
        {"strcpy", {"copy_string", "01"}},
        {"__strcpy_chk", {"copy_string", "01"}},
        {"stpcpy", {"copy_string", "01"}},
        {"__stpcpy_chk", {"copy_string", "01"}},
        {"strncpy", {"copy_padded_string", "012"}},
        {"__strncpy_chk", {"copy_padded_string", "012"}},
        {"strlen", {"use_string", "0m"}},
        {"strnlen", {"use_string", "01"}},
        {"strdup", {"use_string", "0m"}},
        {"strndup", {"use_string", "01"}},
        {"strrchr", {"use_string", "0m"}},
        {"puts", {"use_string", "0m"}},
        {"fputs", {"use_string", "0m"}},
        {"strcmp", {"compare_strings", "01m"}},
        {"strncmp", {"compare_strings", "012"}},
        {"strcasecmp", {"compare_strings", "01m"}},
        {"strncasecmp", {"compare_strings", "012"}},
        {"memcmp", {"compare_bytes", "012"}},
        {"bcmp", {"compare_bytes", "012"}},
        {"strchr", {"search_string", "01"}},
        {"memchr", {"search_bytes", "012"}},
        {"fread", {"define_items", "01r"}},
        {"__fread_chk", {"define_items", "02r"}},
        {"fread_unlocked", {"define_items", "01r"}},
        {"printf", {nullptr, "", 0}},
        {"__printf_chk", {nullptr, "", 1}},
        {"fprintf", {nullptr, "", 1}},
        {"__fprintf_chk", {nullptr, "", 2}},
        {"dprintf", {nullptr, "", 1}},
        {"__dprintf_chk", {nullptr, "", 2}},
        {"sprintf", {"define_printed", "0mr", 1}},
        {"__sprintf_chk", {"define_printed", "0mr", 3}},
        {"snprintf", {"define_printed", "01r", 2}},
        {"__snprintf_chk", {"define_printed", "01r", 4}},
        {"malloc", {}},
        {"calloc", {}},
        {"realloc", {}},
        {"free", {}},
        {"exit", {}},
        {"putchar", {}},
        {"putc", {}},
        {"fputc", {}},
    };
    const Function *callee = call.getCalledFunction();
    auto found = callee && callee->isDeclarationForLinker() ? functions.find(callee->getName())
                                                            : functions.end();
    if (found == functions.end() || call.isMustTailCall())
        return nullptr;
    // A program may use one of these names for a function of its own.
    const LibraryFunction &function = found->second;
    bool fits = all_of(function.hookArguments, [&](char which) {
        if (!isDigit(which))
            return which != 'r' || call.getType()->isIntegerTy();
        return unsigned(which - '0') < call.arg_size() &&
               call.getArgOperand(which - '0')->getType()->isIntOrPtrTy();
    });
    return fits && function.format < int(call.arg_size()) ? &function : nullptr;
}

void describeFormat(Runtime &runtime, Builder &builder, CallBase &call, unsigned format)
{
    SmallVector<Value *> arguments(drop_begin(call.args(), format));
    if (none_of(drop_begin(arguments), [](Value *value) {
            return value->getType()->isPointerTy() && !isa<Constant>(value);
        }))
        return;
    auto *type = FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), true);
    builder.CreateCall(runtime.module.getOrInsertFunction("__defcheck_use_format", type),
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
} // namespace

bool isKnownLibraryCall(const CallBase &call)
{
    return lookUp(call) != nullptr;
}

bool libraryUsesArgument(const CallBase &call, unsigned index)
{
    const LibraryFunction *function = lookUp(call);
    // memset only copies its value.
    return function && !(function->hookArguments == "02" && index == 1);
}

void describeLibraryCall(Runtime &runtime, Builder &builder, CallBase &call)
{
    if (call.isInlineAsm())
        return describeAssembly(runtime, builder, call);
    const LibraryFunction *function = lookUp(call);
    if (function && function->format >= 0)
        describeFormat(runtime, builder, call, function->format);
    if (!function || !function->hook)
        return;
    if (auto next = call.getInsertionPointAfterDef(); next && function->hookArguments.contains('r'))
        builder.SetInsertPoint(*next);
    SmallVector<Value *> arguments;
    for (char which : function->hookArguments) {
        Value *argument = which == 'm'   ? Constant::getAllOnesValue(runtime.sizeType)
                          : which == 'r' ? &call
                                         : call.getArgOperand(which - '0');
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
        std::string text = cast<InlineAsm>(call->getCalledOperand())->getAsmString();
        erase_if(text, isSpace);
        StringRef code = text;
        bool isRequest =
            (code.contains("rolq$$61,%rdi;rolq$$51,%rdi") && code.contains("xchgq%rbx,%rbx")) ||
            (code.contains("ror#29;movr12,r12,ror#19") && code.contains("orrr10,r10,r10"));
        // The words of the request are the pointer operand, and the default result the other.
        unsigned words = call->getArgOperand(0)->getType()->isPointerTy() ? 0 : 1;
        if (!isRequest || !call->getArgOperand(words)->getType()->isPointerTy())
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
