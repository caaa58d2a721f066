#include "own-operators.h"

#include "runtime/base/sparse.h"
#include "runtime/base/text.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/modules/rebinding.h"

struct imports {
    const char *wanted;
    bool has_wanted, has_any_operator, looks_like_cxx;
};

static void note_import(const char *name, const dc_symbol *symbol, uintptr_t slot, void *context)
{
    /* The last two are what a static copy of the unwinder needs. */
    static const char *const signs[] = {"_Z", "__gxx_personality", "_Unwind_", "_dl_find_object",
                                        "dl_iterate_phdr"};
    (void)symbol;
    (void)slot;
    struct imports *imports = context;
    imports->has_wanted |= dc_starts_with(name, imports->wanted);
    imports->has_any_operator |= dc_starts_with(name, "_Zn") || dc_starts_with(name, "_Zd");
    for (size_t i = 0; i < DC_COUNT(signs); i++)
        imports->looks_like_cxx |= dc_starts_with(name, signs[i]);
}

/* C++ code that does not import an operator may have its own, hidden or inlined. */
static enum dc_caller_kind kind_of_module(const struct link_map *module, const char *operator)
{
    /* The library's new tries again with a plain malloc after its handler. */
    if (!module || dc_is_cxx_library(module))
        return DC_CALLER_IS_UNKNOWN;
    struct imports imports = {.wanted = operator};
    dc_for_each_reference(module, note_import, &imports);
    /* The linker exports the operators of an executable that uses the C++ library's. */
    if (module == dc_libc.module || (!*module->l_name && imports.has_any_operator))
        return DC_CALLER_IS_PLAIN;
    return imports.looks_like_cxx && !imports.has_wanted ? DC_CALLER_MAY_BE_OPERATOR
                                                         : DC_CALLER_IS_PLAIN;
}

enum dc_caller_kind dc_kind_of_caller(dc_stack_id stack, bool frees, bool is_array)
{
    static const char *const operators[2][2] = {{"_Znw", "_Zna"}, {"_Zdl", "_Zda"}};
    static struct dc_sparse kinds_by_stack;
    uint8_t *kind = (uint8_t *)dc_sparse_make(&kinds_by_stack, stack, 2) + is_array;
    if (!*kind) {
        struct dc_stack frames = dc_stack_get(stack);
        *kind = kind_of_module(frames.depth > 1 ? dc_link_map_at(frames.frames[1]) : NULL,
                               operators[frees][is_array]);
    }
    return *kind;
}
