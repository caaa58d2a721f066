#include "misuse.h"

#include "operators.h"
#include "own-operators.h"

#include "runtime/errors/errors.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/options/options.h"

#define LINE 160
#define CALLER_DEPTH 4

#define FORMAT(array, ...) \
    dc_text_format(&(struct dc_text){array, sizeof(array), 0, false}, __VA_ARGS__)

static const struct {
    const char *allocates, *frees;
} names[] = {
    [DC_BY_MALLOC] = {"malloc", "free"},
    [DC_BY_NEW] = {"new", "delete"},
    [DC_BY_NEW_ARRAY] = {"new[]", "delete[]"},
};

static bool is_power_of_two(size_t value)
{
    return value && !(value & (value - 1));
}

static void report_about(const struct dc_block *block, struct dc_error error)
{
    struct dc_container container = dc_block_describe(block);
    error.address = block->start;
    error.block = &container;
    dc_report_error(&error);
}

static void report_mismatch(const struct dc_block *block, enum dc_allocator claimed,
                            const char *function, dc_stack_id stack)
{
    enum dc_allocator actual = block->info->allocator;
    enum dc_caller_kind caller = DC_CALLER_IS_PLAIN;
    if (actual == DC_BY_MALLOC)
        caller = dc_kind_of_caller(block->info->allocated, false, claimed == DC_BY_NEW_ARRAY);
    else if (claimed == DC_BY_MALLOC)
        caller = dc_kind_of_caller(stack, true, actual == DC_BY_NEW_ARRAY);
    if (!dc_options.show_mismatched_frees || caller == DC_CALLER_IS_UNKNOWN)
        return;
    char buffer[LINE];
    FORMAT(buffer, "A block from %s needs %s, not %s", names[actual].allocates, names[actual].frees,
           function ? function : names[claimed].frees);
    report_about(block, (struct dc_error){.kind = DC_ERROR_MISMATCHED_FREE,
                                          .detail = buffer,
                                          .stack = stack,
                                          .needs_debug_data = caller == DC_CALLER_MAY_BE_OPERATOR});
}

static void check_claimed_size(const struct dc_block *block, const struct dc_claim *claim,
                               dc_stack_id stack)
{
    if (!claim->has_size || claim->size == dc_block_size(block))
        return;
    char buffer[LINE];
    FORMAT(buffer, "Mismatched %s/%s size value: %zu", names[claim->allocator].allocates,
           names[claim->allocator].frees, claim->size);
    report_about(block, (struct dc_error){
                            .kind = DC_ERROR_MISMATCHED_SIZE, .headline = buffer, .stack = stack});
}

static void check_claimed_alignment(const struct dc_block *block, const struct dc_claim *claim,
                                    dc_stack_id stack)
{
    unsigned order = block->info->alignment_order;
    size_t alignment = order ? (size_t)1 << (order - 1) : 0;
    if (alignment == (claim->has_alignment ? claim->alignment : 0))
        return;
    char buffer[LINE];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "Mismatched %s/%s alignment alloc value: %zu dealloc value: ",
                   names[claim->allocator].allocates, names[claim->allocator].frees, alignment);
    if (claim->has_alignment)
        dc_text_format(&text, "%zu", claim->alignment);
    else
        dc_text_add(&text, "default-aligned");
    report_about(block, (struct dc_error){.kind = DC_ERROR_MISMATCHED_ALIGNMENT,
                                          .headline = buffer,
                                          .stack = stack});
}

void dc_check_claim(const struct dc_block *block, const struct dc_claim *claim,
                    const char *function, dc_stack_id stack)
{
    if (!dc_operators_are_followed)
        return;
    if (block->info->allocator != claim->allocator) {
        report_mismatch(block, claim->allocator, function, stack);
        return;
    }
    check_claimed_size(block, claim, stack);
    check_claimed_alignment(block, claim, stack);
}

void dc_report_fishy(const char *function, const char *argument, size_t value)
{
    char headline[LINE], param[LINE];
    FORMAT(headline, "Argument '%s' of function %s has a fishy (possibly negative) value: -%zu",
           argument, function, -value);
    FORMAT(param, "%s(%s)", function, argument);
    dc_report_error(
        &(struct dc_error){.kind = DC_ERROR_FISHY_VALUE, .headline = headline, .param = param});
}

/* These are the names that Memcheck's suppressions have for the operators. */
void dc_report_fishy_new(struct dc_slot_info info, size_t size)
{
    char function[LINE];
    FORMAT(function, "__builtin_%snew%s", info.allocator == DC_BY_NEW_ARRAY ? "vec_" : "",
           info.alignment_order ? "_aligned" : "");
    dc_report_fishy(function, "size", size);
}

/* glibc gives a size of 0 a meaning, so the system's own programs may rely on it. */
static bool may_ask_for_nothing(void)
{
    if (!dc_options.default_suppressions)
        return false;
    struct dc_stack stack = dc_stack_get(dc_stack_capture(CALLER_DEPTH));
    size_t caller = 0;
    while (caller < stack.depth && dc_is_own_code(stack.frames[caller]))
        caller++;
    return caller < stack.depth && dc_is_systems_code(stack.frames[caller]);
}

void dc_report_realloc_to_nothing(const struct dc_block *block)
{
    if (dc_options.show_realloc_size_zero && !may_ask_for_nothing())
        report_about(block, (struct dc_error){.kind = DC_ERROR_REALLOC_SIZE_ZERO});
}

static bool require_of_alignment(bool holds, size_t alignment, const char *rule)
{
    if (holds)
        return true;
    char buffer[LINE];
    FORMAT(buffer, "Invalid alignment value: %zu (should be %s)", alignment, rule);
    dc_report_error(&(struct dc_error){.kind = DC_ERROR_INVALID_ALIGNMENT, .headline = buffer});
    return false;
}

static void require_some_size(const char *function, size_t size)
{
    if (size || may_ask_for_nothing())
        return;
    char buffer[LINE];
    FORMAT(buffer, "%s() invalid size value: 0", function);
    dc_report_error(&(struct dc_error){.kind = DC_ERROR_INVALID_SIZE, .headline = buffer});
}

void dc_check_memalign(size_t alignment, size_t size)
{
    require_of_alignment(is_power_of_two(alignment), alignment, "power of 2");
    require_some_size("memalign", size);
}

void dc_check_posix_memalign(size_t alignment, size_t size)
{
    require_of_alignment(is_power_of_two(alignment) && alignment >= sizeof(void *), alignment,
                         "non-zero, a power of 2 and a multiple of sizeof(void*)");
    require_some_size("posix_memalign", size);
}

/* Since C17 the size need not be a multiple of the alignment, and dd relies on that. */
void dc_check_aligned_alloc(size_t alignment, size_t size)
{
    require_of_alignment(!alignment || is_power_of_two(alignment), alignment, "a power of 2");
    require_some_size("aligned_alloc", size);
}

bool dc_check_operators_alignment(size_t alignment)
{
    return require_of_alignment(is_power_of_two(alignment), alignment, "non-zero and a power of 2");
}
