// MemorySanitizer's pass is too coarse for some operations. It is shown an expression with the same
// value instead, which it follows exactly. The program still runs the operation itself.
#ifndef DEFCHECK_PLUGIN_EQUIVALENTS_H
#define DEFCHECK_PLUGIN_EQUIVALENTS_H

#include "runtime.h"

#include <llvm/ADT/DenseSet.h>

namespace defcheck
{

// The global that all the loads and stores which are added for the pass go to.
constexpr llvm::StringLiteral probeName = "defcheck.probe";

class Equivalents
{
public:
    // Gives the instruction's users its equivalent, if it needs one.
    void substitute(Instruction &original);

    // Gives them the originals back. What is left of the equivalents only serves shadows.
    void restore();

    bool contains(const Instruction *instruction) const
    {
        return added.contains(instruction);
    }

private:
    DenseSet<const Instruction *> added;
    SmallVector<std::pair<Value *, Instruction *>> substitutions;
};

// Whether this moves lanes in a way that the pass would get wrong. Its result counts as defined.
bool mixesLanes(const Instruction &instruction);

} // namespace defcheck

#endif
