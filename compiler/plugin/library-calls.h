// Calls whose effect on definedness is known: libc's string functions, and inline assembly.
#ifndef DEFCHECK_PLUGIN_LIBRARY_CALLS_H
#define DEFCHECK_PLUGIN_LIBRARY_CALLS_H

#include "runtime.h"

#include <optional>

namespace defcheck
{

// Such a call writes only what its hook accounts for, and returns a defined value.
bool isKnownLibraryCall(const CallBase &call);

// Whether the callee is sure to act on all of an argument.
bool libraryUsesArgument(const CallBase &call, unsigned index);

// The bytes that a hook is about, if it does nothing while all their states are zero.
struct HookRanges {
    SmallVector<Value *, 2> starts;
    Value *size;
    bool mustBeApart = false;
};

std::optional<HookRanges> hookRangesOf(const CallBase &call);

// Adds the call's hook, if it has one. The builder stands before the call.
void describeLibraryCall(Runtime &runtime, Builder &builder, CallBase &call);

// Before optimisation: keeps the optimiser from folding allocations and their contents away.
void keepAllocations(Function &function);

// Before optimisation: turns Valgrind's client requests into calls to the runtime.
void redirectValgrindRequests(Function &function);

} // namespace defcheck

#endif
