// The runtime, as instrumented code sees it.
#ifndef DEFCHECK_PLUGIN_RUNTIME_H
#define DEFCHECK_PLUGIN_RUNTIME_H

#include "llvm-releases.h"

#include "runtime/shadow/checked-abi.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace defcheck
{
using namespace llvm;
using Builder = IRBuilder<>;

// Of every symbol that the runtime exports to instrumented code.
constexpr StringLiteral hookPrefix = "__defcheck_";

// The operands of the metadata node that describes a local variable.
enum VariableOperand : uint8_t {
    VariableName,
    VariableFunction,
    VariableFile,
    VariableLine
};

// For some of a function's pointers, the address of their states less DC_SHADOW_OFFSET.
struct Mirrors {
    DenseMap<const Value *, Value *> addresses{};
    SmallVector<Instruction *> code = {};
};

class Runtime
{
public:
    explicit Runtime(Module &module);

    // Calls __defcheck_NAME, which is declared from the arguments.
    CallInst *call(Builder &builder, StringRef name, ArrayRef<Value *> arguments);
    CallInst *callCold(Builder &builder, StringRef name, ArrayRef<Value *> arguments);

    // The first argument is the script, and the others are its inputs.
    CallInst *followScript(Builder &builder, ArrayRef<Value *> arguments);

    // NAME, if that is such a call.
    static StringRef coldHookOf(const CallInst &call);
    iterator_range<User::op_iterator> coldArguments(CallInst &call) const;

    Value *stateAddress(Builder &builder, Value *pointer);

    // Zero exactly if all the bytes' states are.
    Value *loadStates(Builder &builder, Value *pointer, uint64_t size);

    // Zero if none of the bytes is marked as unaddressable.
    Value *loadNoAccess(Builder &builder, Value *pointer, uint64_t size);

    void define(Builder &builder, Value *pointer, Value *size);
    void define(Builder &builder, Value *pointer, uint64_t size);
    void startVariable(Builder &builder, Value *pointer, Value *size, Constant *variable);

    // As many of the fill pattern's bytes as the type has.
    Value *loadPattern(Builder &builder, Type *type);

    Value *loadAttention(Builder &builder);
    void stopWatching(Builder &builder);
    Constant *describe(const MDNode *variable, uint64_t size);
    Constant *text(StringRef string);
    Constant *table(ArrayRef<uint8_t> bytes);
    uint64_t sizeOf(Type *type) const;
    void registerModule();

    // On ARM, resolvers run before the PLT is filled, so a module that has any goes round it.
    void bindHooksForResolvers();

    Module &module;
    const DataLayout &layout;
    IntegerType *const sizeType;
    const bool isArm;
    Mirrors mirrors;

private:
    GlobalVariable *attention();
    Function *stubFor(Function &hook);
    Constant *text(const Metadata *string);

    DenseMap<const Metadata *, Constant *> texts;
    DenseMap<const Constant *, Constant *> tables;
    DenseMap<std::pair<const MDNode *, uint64_t>, Constant *> descriptions;
};

// Into a base and a constant offset, which is too small to lead into the shadow's half.
std::pair<Value *, int64_t> splitAddress(Value *pointer, const DataLayout &layout);

// Whether the function gets instrumented, as opposed to counting as stock code.
bool isChecked(const Function &function);

// Whether stock code may call the function.
bool isExposed(const Function &function);

// An integer that is zero exactly if `value`, of any type, is all zero bits.
Value *anyBits(Builder &builder, Value *value);

} // namespace defcheck

#endif
