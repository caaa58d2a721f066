// MemorySanitizer's pass sees only the arithmetic. Each source is disguised as a load from a probe
// variable and each sink as a store to it, and the shadow accesses that the pass adds beside those
// are the two ends of the flow.
#include "equivalents.h"
#include "exemption.h"
#include "flow.h"
#include "library-calls.h"
#include "locals.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Instrumentation/MemorySanitizer.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace defcheck
{
namespace
{
constexpr StringLiteral sanitizerConstructor = "msan.module_ctor";
constexpr StringLiteral sanitizerPrefix = "__msan_";

bool isArithmetic(const Instruction &instruction)
{
    if (const auto *call = dyn_cast<CallBase>(&instruction))
        return isa<IntrinsicInst>(call) && call->doesNotAccessMemory() && !mixesLanes(*call) &&
               !call->getType()->isVoidTy() && call->arg_size() &&
               all_of(call->args(), [](const Value *argument) {
                   return argument->getType()->isSized() && !argument->getType()->isPointerTy();
               });
    return !instruction.mayReadOrWriteMemory() && !instruction.isTerminator() &&
           !isa<AllocaInst, LandingPadInst>(instruction);
}

// The optimiser turns tests of bit fields and of neighbouring fields into comparisons of partly
// set words, but never into one of these.
bool needsWholeOperands(const Value *condition)
{
    const auto *comparison = dyn_cast<CmpInst>(condition);
    return comparison &&
           (isa<FCmpInst>(comparison) || comparison->getOperand(0)->getType()->isPointerTy() ||
            (!comparison->isEquality() && !isa<Constant>(comparison->getOperand(1))));
}

class Prober
{
public:
    Prober(Flow &flow, GlobalVariable &probe) : flow(flow), probe(probe)
    {
    }

    void disguise();
    void readShadows();

private:
    void addSource(Value &value, Instruction *before);
    void addSink(Sink::Kind kind, Instruction &user, unsigned operand, Value *part = nullptr);
    void addCallSinks(CallBase &call);
    void addSinks(Instruction &instruction);

    Flow &flow;
    GlobalVariable &probe;
    SmallVector<std::pair<LoadInst *, Source>> disguises;
    DenseSet<const Instruction *> known;
    Equivalents equivalents;
};

void Prober::addSource(Value &value, Instruction *before)
{
    if (value.use_empty() || !value.getType()->isSized() || flow.function.hasFnAttribute(exemption))
        return;
    auto *disguise = new LoadInst(value.getType(), &probe, "", placeOf(before));
    value.replaceUsesWithIf(disguise, [](Use &) { return true; });
    auto *load = dyn_cast<LoadInst>(&value);
    disguises.push_back({disguise, {&value, load && isPrivate(load->getPointerOperand())}});
}

void Prober::addSink(Sink::Kind kind, Instruction &user, unsigned operand, Value *part)
{
    Value *value = part ? part : user.getOperand(operand);
    if (!isa<Constant, AllocaInst>(value) && value->getType()->isSized())
        flow.sinks[&user].push_back(
            {kind, &user, operand, new StoreInst(value, &probe, placeOf(&user))});
}

void Prober::addCallSinks(CallBase &call)
{
    if (call.isIndirectCall())
        addSink(Sink::Use, call, call.getCalledOperandUse().getOperandNo());
    for (unsigned i = 0; i < call.arg_size(); i++) {
        if (isa<MemIntrinsic>(call) ? !isa<MemSetInst>(call) || i != 1
                                    : libraryUsesArgument(call, i))
            addSink(Sink::Use, call, i);
        else if (handsOverShadows(call) && !call.isByValArgument(i))
            addSink(Sink::Argument, call, i);
    }
}

void Prober::addSinks(Instruction &instruction)
{
    auto *branch = dyn_cast<BranchInst>(&instruction);
    if (auto *store = dyn_cast<StoreInst>(&instruction)) {
        addSink(Sink::Use, *store, StoreInst::getPointerOperandIndex());
        if (isShadowed(store->getPointerOperand()) && !store->isAtomic())
            addSink(Sink::Store, *store, 0);
    } else if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst, IndirectBrInst, AllocaInst>(
                   instruction)) {
        addSink(Sink::Use, instruction, 0);
    } else if (instruction.isIntDivRem()) {
        addSink(Sink::Use, instruction, 1);
    } else if (branch && branch->isConditional() && needsWholeOperands(branch->getCondition())) {
        for (Value *operand : cast<CmpInst>(branch->getCondition())->operands())
            addSink(Sink::Branch, instruction, 0, operand);
    } else if (isa<SwitchInst>(instruction) || (branch && branch->isConditional())) {
        addSink(Sink::Branch, instruction, 0);
    } else if (auto *call = dyn_cast<CallBase>(&instruction)) {
        addCallSinks(*call);
    } else if (isa<ReturnInst>(instruction) && instruction.getNumOperands() &&
               !instruction.getParent()->getTerminatingMustTailCall()) {
        addSink(Sink::Result, instruction, 0);
    }
}

void Prober::disguise()
{
    Function &function = flow.function;
    removeUnreachableBlocks(function);
    for (BasicBlock &block : function)
        if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator());
            invoke && (!invoke->use_empty() || isKnownLibraryCall(*invoke))) {
            if (!invoke->getNormalDest()->getSinglePredecessor())
                SplitEdge(&block, invoke->getNormalDest());
            FoldSingleEntryPHINodes(invoke->getNormalDest());
        }
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
        for (Instruction &instruction : *block)
            flow.program.push_back(&instruction);

    for (Instruction *instruction : flow.program) {
        addSinks(*instruction);
        instruction->setMetadata(
            LLVMContext::MD_nosanitize,
            isArithmetic(*instruction) ? nullptr : MDNode::get(function.getContext(), {}));
    }
    for (Instruction *instruction : flow.program)
        equivalents.substitute(*instruction);
    for (Instruction *instruction : flow.program) {
        auto *load = dyn_cast<LoadInst>(instruction);
        auto *call = dyn_cast<CallBase>(instruction);
        if (load ? mayHoldUndefined(load->getPointerOperand()) && !load->isAtomic()
                 : call && !call->use_empty() && (unsetVariable(call) || handsOverShadows(*call)) &&
                       !call->isMustTailCall())
            if (auto next = instruction->getInsertionPointAfterDef())
                addSource(*instruction, &**next);
    }
    Instruction *entry = &function.getEntryBlock().front();
    for (Argument &argument : function.args())
        if (!argument.hasByValAttr())
            addSource(argument, entry);
    for (const Instruction &instruction : instructions(function))
        if (!equivalents.contains(&instruction))
            known.insert(&instruction);
}

void Prober::readShadows()
{
    equivalents.restore();
    for (auto &[user, sinks] : flow.sinks)
        for (Sink &sink : sinks) {
            // The shadow store takes the probe's place, and keeps the shadow alive.
            Instruction *shadowStore = cast<StoreInst>(sink.probe->getPrevNode());
            sink.probe->eraseFromParent();
            sink.probe = shadowStore;
            known.insert(shadowStore);
        }
    for (auto &[disguise, source] : disguises) {
        auto *shadow = cast<LoadInst>(disguise->getNextNode());
        disguise->replaceAllUsesWith(source.value);
        disguise->eraseFromParent();
        flow.sources.insert({shadow, source});
        known.insert(shadow);
    }
    for (Instruction &instruction : make_early_inc_range(instructions(flow.function))) {
        if (known.contains(&instruction))
            continue;
        // What the pass cannot follow, it wants to report. That could be a false alarm.
        if (isa<CallInst>(instruction) && instruction.getType()->isVoidTy())
            instruction.eraseFromParent();
        else if (!instruction.getType()->isVoidTy())
            flow.steps.insert(&instruction);
    }
}

void configureSanitizer()
{
    static const std::pair<StringRef, StringRef> settings[] = {
        {"msan-shadow-base", "1"}, // gets the pass past its list of architectures
        {"msan-check-access-address", "false"},
        {"msan-handle-icmp-exact", "true"},
        {"msan-instrumentation-with-call-threshold", "0"},
        {"msan-poison-undef", "false"}, // shadows must be zero while all sources are
    };
    for (auto [name, value] : settings)
        if (cl::Option *option = cl::getRegisteredOptions()[name]; !option->getNumOccurrences())
            option->addOccurrence(0, name, value);
}

void runSanitizer(Module &module, ModuleAnalysisManager &analyses)
{
    configureSanitizer();
    for (Function &function : module)
        if (!function.isDeclaration() && !isChecked(function))
            function.addFnAttr(Attribute::DisableSanitizerInstrumentation);
    // The pass adds no constructor if it finds one.
    module.getOrInsertFunction(sanitizerConstructor, Type::getVoidTy(module.getContext()));
    analyses.invalidate(module, PreservedAnalyses::none());
    MemorySanitizerPass(
        MemorySanitizerOptions(/*TrackOrigins=*/0, /*Recover=*/true, /*Kernel=*/false))
        .run(module, analyses);
}
} // namespace

bool isShadowed(const Value *pointer)
{
    return pointer->getType()->getPointerAddressSpace() == 0;
}

bool mayHoldUndefined(const Value *pointer)
{
    const auto *global = dyn_cast<GlobalVariable>(getUnderlyingObject(pointer));
    return isShadowed(pointer) && !(global && global->isConstant());
}

bool handsOverShadows(const CallBase &call)
{
    return !isa<IntrinsicInst>(call) && !call.isInlineAsm() && !unsetVariable(&call) &&
           !isKnownLibraryCall(call);
}

void propagate(Module &module, ModuleAnalysisManager &analyses, MutableArrayRef<Flow> flows)
{
    auto *probe = cast<GlobalVariable>(
        module.getOrInsertGlobal(probeName, Type::getInt8Ty(module.getContext())));
    std::vector<Prober> probers;
    for (Flow &flow : flows)
        probers.emplace_back(flow, *probe).disguise();
    runSanitizer(module, analyses);
    for (Prober &prober : probers)
        prober.readShadows();
    for (GlobalValue &global : make_early_inc_range(module.global_values()))
        if (global.use_empty() && (global.getName().starts_with(sanitizerPrefix) ||
                                   global.getName() == sanitizerConstructor)) {
            if (auto *function = dyn_cast<Function>(&global))
                analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager().clear(
                    *function, "");
            global.eraseFromParent();
        }
}

} // namespace defcheck
