// Where defcheck's passes stand in clang's pipeline.
#include "exemption.h"
#include "flow.h"
#include "library-calls.h"
#include "locals.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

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

bool staysStock(const Function &function)
{
    return function.isDeclaration() || function.hasFnAttribute(Attribute::Naked) ||
           function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation);
}

void readExemptions(Module &module)
{
    GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations");
    bool allAreOurs = annotations;
    for (unsigned i = 0; annotations && i < annotations->getInitializer()->getNumOperands(); i++) {
        auto *entry = cast<Constant>(annotations->getInitializer()->getOperand(i));
        auto *function = dyn_cast<Function>(entry->getOperand(0));
        StringRef text;
        if (function && getConstantStringInfo(entry->getOperand(1), text) && text == exemption)
            function->addFnAttr(exemption);
        else
            allAreOurs = false;
    }
    // The list would keep unused functions alive.
    if (allAreOurs)
        annotations->eraseFromParent();
}

// Even at -O0, clang compiles `test ? 1 : 2` with no branch, and an unset test would go unseen.
void branchOnChoices(Function &function)
{
    SmallVector<SelectInst *> choices;
    for (Instruction &instruction : instructions(function))
        if (auto *choice = dyn_cast<SelectInst>(&instruction);
            choice && choice->getName().starts_with("cond") &&
            choice->getCondition()->getType()->isIntegerTy())
            choices.push_back(choice);
    for (SelectInst *choice : choices) {
        BasicBlock *head = choice->getParent();
        Instruction *taken = SplitBlockAndInsertIfThen(choice->getCondition(), choice, false);
        PHINode *chosen = PHINode::Create(choice->getType(), 2);
        chosen->addIncoming(choice->getTrueValue(), taken->getParent());
        chosen->addIncoming(choice->getFalseValue(), head);
        ReplaceInstWithInst(choice, chosen);
    }
}

void prepare(Module &module, ModuleAnalysisManager & /*analyses*/)
{
    // Bitcode can come back through the compiler, as with -save-temps.
    if (module.getModuleFlag(instrumentedFlag))
        return;
    readExemptions(module);
    for (Function &function : module) {
        if (staysStock(function))
            continue;
        // This also keeps the optimiser from branching on values that the program never uses. An
        // exempt function gets it later, since no function is inlined into one that differs in it.
        if (!function.hasFnAttribute(exemption))
            function.addFnAttr(Attribute::SanitizeMemory);
        keepAllocations(function);
        forbidSpeculativeReads(function);
        redirectValgrindRequests(function);
        markUnsetLocals(function);
        if (function.hasOptNone())
            branchOnChoices(function);
    }
}

void settle(Module &module, ModuleAnalysisManager & /*analyses*/)
{
    for (Function &function : module)
        dropMarksInMemory(function);
}

// Checked code reads thread-local words at every call. clang 19 calls a helper for each.
void readThreadPointerInLine(Function &function)
{
    StringRef features = function.getFnAttribute("target-features").getValueAsString();
    if (features.contains("+armv7-a") && !features.contains("read-tp"))
        function.addFnAttr("target-features", (features + ",+read-tp-tpidruro").str());
}

void instrument(Module &module, ModuleAnalysisManager &analyses)
{
    if (module.getModuleFlag(instrumentedFlag))
        return;
    module.addModuleFlag(Module::Max, instrumentedFlag, 1);
    std::vector<Flow> flows;
    for (Function &function : module) {
        if (function.hasFnAttribute(exemption) && !staysStock(function))
            function.addFnAttr(Attribute::SanitizeMemory);
        if (isChecked(function)) {
            // The hooks read and write memory, whatever the function itself does.
            function.removeFnAttr(Attribute::Memory);
            readThreadPointerInLine(function);
            flows.push_back({function});
        }
    }
    propagate(module, analyses, flows);
    Runtime runtime(module);
    for (Flow &flow : flows) {
        planGuards(flow);
        planAccesses(flow);
        Frame frame(flow.function);
        if (!runtime.isArm && !flow.function.hasOptNone())
            runtime.mirrors = planMirrors(flow);
        lower(runtime, flow);
        removeUnused(runtime.mirrors);
        frame.instrument(runtime);
    }
    resolveMarks(runtime);
    runtime.bindHooksForResolvers();
    if (!flows.empty())
        runtime.registerModule();
}

// What follows the passes depends on the release of LLVM.
template <Action action>
constexpr auto add =
    [](ModulePassManager &passes, auto... /*details*/) { passes.addPass(Pass<action>()); };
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
