#include "frame.h"

#include "runtime/errors/errors.h"
#include "runtime/modules/code-kinds.h"

#include <linux/futex.h>
#include <sys/auxv.h>

struct dc_binding dc_bindings[DC_THUNK_COUNT];
atomic_size_t dc_binding_count;

static struct dc_binding *claim(defcheck_describer *describe)
{
    for (size_t i = 0; i < DC_THUNK_COUNT; i++) {
        defcheck_describer *none = NULL;
        if (dc_bindings[i].describe ||
            !atomic_compare_exchange_strong(&dc_bindings[i].describe, &none, describe))
            continue;
        for (size_t count = dc_binding_count;
             count <= i && !atomic_compare_exchange_weak(&dc_binding_count, &count, i + 1);)
            continue;
        return &dc_bindings[i];
    }
    return NULL;
}

struct dc_binding *dc_new_binding(defcheck_describer *describe)
{
    static atomic_bool has_said_so;
    struct dc_binding *binding = claim(describe);
    if (!binding) {
        if (!atomic_exchange(&has_said_so, true))
            dc_caution("Only the first %d functions of libraries are checked", DC_THUNK_COUNT);
        return NULL;
    }
    binding->library_start = binding->library_size = binding->alias = binding->resolver = 0;
    binding->symbol = NULL;
    binding->was_fed = false;
    describe(&binding->function);
    return binding;
}

void dc_drop_bindings(uintptr_t start, size_t size)
{
    for (struct dc_binding *binding = dc_bindings; binding < dc_bindings + dc_binding_count;
         binding++) {
        uintptr_t owner = binding->library_start ? binding->library_start : binding->target;
        if (binding->target && owner - start < size) {
            binding->target = 0;
            binding->describe = NULL;
        }
    }
}

uintptr_t dc_thunk_of(const struct dc_binding *binding)
{
    return (uintptr_t)dc_thunks + (size_t)(binding - dc_bindings) * DC_THUNK_SIZE;
}

struct dc_binding *dc_binding_at(uintptr_t address)
{
    return dc_is_thunk(address) ? &dc_bindings[(address - (uintptr_t)dc_thunks) / DC_THUNK_SIZE]
                                : NULL;
}

uintptr_t dc_target_of(struct dc_binding *binding)
{
    if (DC_UNLIKELY(binding->target == binding->resolver))
        binding->target = ((uintptr_t (*)(unsigned long))binding->resolver)(getauxval(AT_HWCAP));
    return binding->target;
}

/* The kernel adds 0 to the word, and wakes nobody. */
static bool is_writable(void *word)
{
    return !dc_failed(DC_SYSCALL(SYS_futex, word, FUTEX_WAKE_OP_PRIVATE, 0, 0, word,
                                 FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)));
}

static struct dc_binding *binding_for_pointer(defcheck_describer *describe, uintptr_t target)
{
    for (size_t i = 0; i < dc_binding_count; i++)
        if (dc_bindings[i].target == target && dc_bindings[i].describe == describe)
            return &dc_bindings[i];
    struct dc_binding *binding = dc_new_binding(describe);
    if (binding)
        binding->target = target;
    return binding;
}

void dc_wrap_slot(void *slot, defcheck_describer *describe)
{
    if (!is_writable(slot))
        return;
    uintptr_t target = __atomic_load_n((uintptr_t *)slot, __ATOMIC_RELAXED);
    /* What is not a module's code may be unset, or a mark that the library tests for. */
    if (dc_is_thunk(target) || !dc_is_in_a_module(target))
        return;
    const struct dc_binding *binding = binding_for_pointer(describe, target);
    if (binding)
        __atomic_store_n((uintptr_t *)slot, dc_thunk_of(binding), __ATOMIC_RELEASE);
}
