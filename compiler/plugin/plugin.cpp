// Where defcheck's passes stand in clang's pipeline.
#include "flow.h"
#include "library-calls.h"
#include "locals.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

namespace defcheck
{
namespace
{
using Action = void(Module &, ModuleAnalysisManager &);

template <Action action> struct Pass : PassInfoMixin<Pass<action>> {
    PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses)
    {
        action(module, analyses);
        return PreservedAnalyses::none();
    }

    static StringRef name()
    {
        return "defcheck";
    }

    static bool isRequired()
    {
        return true;
    }
};

constexpr StringLiteral instrumentedFlag = "defcheck.instrumented";

void prepare(Module &module, ModuleAnalysisManager & /*analyses*/)
{
    // Bitcode can come back through the compiler, as with -save-temps.
    if (module.getModuleFlag(instrumentedFlag))
        return;
    for (Function &function : module) {
        if (function.isDeclaration() || function.hasFnAttribute(Attribute::Naked) ||
            function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
            continue;
        // This also keeps the optimiser from branching on values that the program never uses.
        function.addFnAttr(Attribute::SanitizeMemory);
        keepAllocations(function);
        redirectValgrindRequests(function);
        markUnsetLocals(function);
    }
}

void settle(Module &module, ModuleAnalysisManager & /*analyses*/)
{
    for (Function &function : module)
        dropMarksInMemory(function);
}

void instrument(Module &module, ModuleAnalysisManager &analyses)
{
    if (module.getModuleFlag(instrumentedFlag))
        return;
    module.addModuleFlag(Module::Max, instrumentedFlag, 1);
    std::vector<Flow> flows;
    for (Function &function : module)
        if (isChecked(function)) {
            // The hooks read and write memory, whatever the function itself does.
            function.removeFnAttr(Attribute::Memory);
            flows.push_back({function});
        }
    propagate(module, analyses, flows);
    Runtime runtime(module);
    for (Flow &flow : flows) {
        planGuards(flow);
        Frame frame(flow.function);
        lower(runtime, flow);
        frame.instrument(runtime);
    }
    resolveMarks(runtime);
    runtime.bindHooksForResolvers();
    if (!flows.empty())
        runtime.registerModule();
}

template <Action action> void add(ModulePassManager &passes, OptimizationLevel /*level*/)
{
    passes.addPass(Pass<action>());
}
} // namespace
} // namespace defcheck

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo()
{
    using namespace defcheck;
    return {LLVM_PLUGIN_API_VERSION, "defcheck", "1", [](PassBuilder &builder) {
                builder.registerPipelineStartEPCallback(add<prepare>);
                builder.registerOptimizerEarlyEPCallback(add<settle>);
                builder.registerOptimizerLastEPCallback(add<instrument>);
            }};
}
