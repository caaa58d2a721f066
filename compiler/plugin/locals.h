// Local variables: keeping them unset through optimisation, and marking those left on the stack.
#ifndef DEFCHECK_PLUGIN_LOCALS_H
#define DEFCHECK_PLUGIN_LOCALS_H

#include "runtime.h"

namespace defcheck
{

// In bytes; 0 if it is known only at run time.
uint64_t fixedSize(const AllocaInst &alloca);

// Before optimisation: names each local, and gives it an opaque first value, which the optimiser
// cannot fold away as it would an undefined one.
void markUnsetLocals(Function &function);

// After inlining: drops that value from locals that stay in memory, where the fill does its job.
void dropMarksInMemory(Function &function);

// If `value` is such an opaque value, its variable's name, function, file and line.
const MDNode *unsetVariable(const Value *value);

// The same for a stack variable.
const MDNode *variableOf(AllocaInst &alloca);

// Gives the opaque values the fill pattern. Their definedness is accounted for by then.
void resolveMarks(Runtime &runtime);

// The first thing done to the variable after `start`, if that sets all of it.
const Instruction *initialiserOf(const AllocaInst &alloca, const Instruction &start);

// Whether only this function's own loads and stores can reach the pointer's variable.
bool isPrivate(const Value *pointer);

// Fills each stack variable where its life starts, and clears its states where it ends.
class Frame
{
public:
    explicit Frame(Function &function);
    void instrument(Runtime &runtime);

private:
    struct Variable {
        AllocaInst *alloca;
        bool needsFill;
        SmallVector<CallInst *, 2> starts, ends;
    };

    void instrumentFixed(Runtime &runtime, const Variable &variable);
    void instrumentDynamic(Runtime &runtime, AllocaInst &alloca);
    void clearDynamicArea(Runtime &runtime);

    Function &function;
    SmallVector<Variable> fixed;
    SmallVector<AllocaInst *> dynamic;
    SmallVector<Instruction *> exits, stackRestores;
};

} // namespace defcheck

#endif
