// How the half of the plugin that sees the source tells the other of no_sanitize("memory").
#ifndef DEFCHECK_PLUGIN_EXEMPTION_H
#define DEFCHECK_PLUGIN_EXEMPTION_H

#include <llvm/ADT/StringRef.h>

namespace defcheck
{

// An annotation, and then an attribute, of a function in which all values count as defined.
constexpr llvm::StringLiteral exemption = "defcheck.exempt";

} // namespace defcheck

#endif
