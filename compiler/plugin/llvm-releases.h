// All that differs between the releases of LLVM that the plugin builds with: 18 to 22.
#ifndef DEFCHECK_PLUGIN_LLVM_RELEASES_H
#define DEFCHECK_PLUGIN_LLVM_RELEASES_H

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace defcheck
{

// What LLVM takes for "just before this instruction".
inline auto placeOf(llvm::Instruction *instruction)
{
#if LLVM_VERSION_MAJOR >= 20
    return instruction->getIterator();
#else
    return instruction;
#endif
}

// Each has getVariable().
inline auto declarationsOf(llvm::AllocaInst &alloca)
{
#if LLVM_VERSION_MAJOR >= 19
    return llvm::findDVRDeclares(&alloca);
#else
    return llvm::findDbgDeclares(&alloca);
#endif
}

inline void promiseNoCapture(llvm::Argument &argument)
{
#if LLVM_VERSION_MAJOR >= 21
    argument.addAttr(
        llvm::Attribute::getWithCaptureInfo(argument.getContext(), llvm::CaptureInfo::none()));
#else
    argument.addAttr(llvm::Attribute::NoCapture);
#endif
}

// The variable of a lifetime marker. Before LLVM 22, its size comes first.
inline llvm::Value *variableOfLifetime(const llvm::Instruction &marker)
{
    return marker.getOperand(LLVM_VERSION_MAJOR >= 22 ? 0 : 1);
}

inline void resizeLifetime(llvm::CallInst &marker, llvm::ConstantInt *size)
{
    if (LLVM_VERSION_MAJOR < 22)
        marker.setArgOperand(0, size);
}

} // namespace defcheck

#endif
