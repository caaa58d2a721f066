/* Gives each live block its kind, by following pointers from the roots. */
#include "leaks.h"

#include "runtime/blocks/block.h"
#include "runtime/blocks/custom-blocks.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/witness.h"
#include "runtime/stack/allocation.h"

#include <dlfcn.h>

struct search {
    struct dc_vector *blocks;
    struct dc_leak_block **pending; /* reached, and not yet scanned */
    size_t pending_count;
    uintptr_t lowest, highest;
    enum dc_leak_kind from;       /* the kind of what is being scanned */
    struct dc_leak_block *leader; /* of the lost blocks that are being gathered */
};

static void add_heap_block(const struct dc_block *block, void *blocks)
{
    DC_PUSH(blocks, struct dc_leak_block) = (struct dc_leak_block){
        .start = block->start, .size = dc_block_size(block), .allocated = block->info->allocated};
}

static void add_custom_block(const struct dc_container *block, void *blocks)
{
    DC_PUSH(blocks, struct dc_leak_block) = (struct dc_leak_block){
        .start = block->start, .size = block->size, .allocated = block->allocated};
}

/* A block that an allocator has divided is represented by its parts. */
static void list_blocks(struct dc_vector *blocks)
{
    dc_for_each_live_block(add_heap_block, blocks);
    dc_for_each_custom_block(add_custom_block, blocks);
    dc_vector_sort(blocks, sizeof(struct dc_leak_block));
    struct dc_leak_block *first = blocks->data, *end = first;
    DC_FOR_EACH(struct dc_leak_block, block, blocks)
    {
        if (end > first && block->start - end[-1].start < end[-1].size)
            end--;
        *end++ = *block;
    }
    blocks->size = (size_t)(end - first) * sizeof *first;
}

static struct dc_leak_block *block_at(const struct search *search, uintptr_t address)
{
    struct dc_leak_block *blocks = search->blocks->data;
    struct dc_leak_block *block =
        &blocks[dc_vector_rank(search->blocks, sizeof *blocks, address) - 1];
    return address == block->start || address - block->start < block->size ? block : NULL;
}

static bool points_into_module(uintptr_t address)
{
    struct dl_find_object object;
    void *target;
    return dc_read_safely(&target, address, sizeof target) && _dl_find_object(target, &object) == 0;
}

/* What precedes the characters of a string in libstdc++'s old ABI. */
struct string_header {
    size_t length, capacity, references;
};

static bool is_old_string(const struct dc_leak_block *block)
{
    struct string_header header;
    if (!dc_read_safely(&header, block->start, sizeof header) || header.length > header.capacity)
        return false;
    size_t room = block->size - sizeof header;
    for (size_t width = sizeof(char); width <= sizeof(wchar_t); width *= 2)
        if (room % width == 0 && room / width - 1 == header.capacity)
            return true;
    return false;
}

/* Pointers past an array's count, a length or a string's header, or to a base class, are as good as
 * any. */
static bool is_proper_pointer(const struct dc_leak_block *block, uintptr_t pointer)
{
    size_t offset = pointer - block->start;
    uint64_t header = 0;
    if (!offset || (offset == sizeof(struct string_header) && is_old_string(block)))
        return true;
    if (offset == sizeof header && dc_read_safely(&header, block->start, sizeof header)) {
        /* On armhf, new[] puts the element's size before the count. */
        uint64_t count = sizeof pointer == 8 ? header : header >> 32;
        if (header == block->size - offset || (count && (block->size - offset) % count == 0))
            return true;
    }
    return offset % sizeof pointer == 0 && points_into_module(block->start) &&
           points_into_module(pointer);
}

static bool is_allocated_by(const struct dc_leak_block *block, bool (*is_its_code)(uintptr_t))
{
    struct dc_stack stack = dc_stack_get(block->allocated);
    return stack.depth > 1 && is_its_code(stack.frames[1]);
}

static bool is_system_library(uintptr_t address)
{
    return dc_is_libc_code(address) || dc_is_loader_code(address) ||
           dc_is_cxx_library_code(address);
}

/* A block is scanned again only when its kind improves, so `pending` holds it at most 3 times. */
static void give_kind(struct search *search, struct dc_leak_block *block, enum dc_leak_kind kind)
{
    block->kind = (uint8_t)kind;
    search->pending[search->pending_count++] = block;
}

static void reach(struct search *search, struct dc_leak_block *block, uintptr_t pointer)
{
    if (search->leader) {
        if (block->kind == DC_LEAK_DEFINITE && block != search->leader) {
            search->leader->indirect_bytes += block->size + block->indirect_bytes;
            block->indirect_bytes = 0;
            give_kind(search, block, DC_LEAK_INDIRECT);
        }
    } else if (block->kind == DC_LEAK_LIBCS_OWN) {
        return;
    } else if (search->from == DC_LEAK_LIBCS_OWN && is_allocated_by(block, is_system_library)) {
        give_kind(search, block, DC_LEAK_LIBCS_OWN);
    } else if (block->kind != DC_LEAK_REACHABLE) {
        bool is_sure = search->from != DC_LEAK_POSSIBLE && is_proper_pointer(block, pointer);
        if (is_sure || block->kind == DC_LEAK_DEFINITE)
            give_kind(search, block, is_sure ? DC_LEAK_REACHABLE : DC_LEAK_POSSIBLE);
    }
}

static void scan(uintptr_t start, uintptr_t end, void *context)
{
    struct search *search = context;
    for (uintptr_t at = dc_round_up(start, sizeof at); at + sizeof at <= end; at += sizeof at) {
        uintptr_t pointer = *(const uintptr_t *)at;
        struct dc_leak_block *block = pointer >= search->lowest && pointer <= search->highest
                                          ? block_at(search, pointer)
                                          : NULL;
        if (block && !dc_word_is_unusable(at))
            reach(search, block, pointer);
    }
}

static void scan_root(uintptr_t start, uintptr_t end, void *context)
{
    struct search *search = context;
    search->from = is_system_library(start) ? DC_LEAK_LIBCS_OWN : DC_LEAK_REACHABLE;
    scan(start, end, search);
}

static void scan_pending(struct search *search)
{
    while (search->pending_count) {
        const struct dc_leak_block *block = search->pending[--search->pending_count];
        search->from = block->kind;
        dc_for_each_used_part(block->start, block->start + block->size, scan, search);
    }
}

void dc_leak_search(struct dc_vector *blocks, const struct dc_stopped_threads *others,
                    bool with_caller)
{
    list_blocks(blocks);
    size_t count = DC_LENGTH(blocks, struct dc_leak_block);
    if (!count)
        return;
    struct dc_vector pending = {0};
    const struct dc_leak_block *first = blocks->data, *last = &first[count - 1];
    struct search search = {.blocks = blocks,
                            .pending = dc_vector_extend(&pending, 3 * count * sizeof(void *)),
                            .lowest = first->start,
                            .highest = last->start + last->size};
    /* The loader reaches a thread's storage only through the middle of a block. */
    DC_FOR_EACH(struct dc_leak_block, block, blocks)
    if (dc_is_own_allocation(block->allocated) || is_allocated_by(block, dc_is_loader_code))
        give_kind(&search, block, DC_LEAK_LIBCS_OWN);
    dc_for_each_root(others, with_caller, scan_root, &search);
    scan_pending(&search);
    DC_FOR_EACH(struct dc_leak_block, block, blocks)
    if (block->kind == DC_LEAK_DEFINITE) {
        search.leader = block;
        give_kind(&search, block, DC_LEAK_DEFINITE);
        scan_pending(&search);
    }
    dc_vector_release(&pending);
}
