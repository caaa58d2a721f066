#include "known-code.h"

#include "runtime/base/hash.h"
#include "runtime/modules/modules.h"
#include "runtime/patch/patcher.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#define SET_BITS 12
#define WAYS 4

struct answer {
    uintptr_t address;
    unsigned generation; /* of the modules */
    uint8_t question;
    bool is_yes;
    struct dc_frame_layout layout;
};

static struct slot {
    atomic_uint version; /* odd while the answer is being written */
    struct answer answer;
} sets[1 << SET_BITS][WAYS];

struct workspace {
    struct dc_walk walk;
    max_align_t decoder[];
};

/* No lock, so no thread waits for one that was forked away. Others map their own meanwhile. */
static struct workspace *_Atomic spare;

static size_t workspace_size(void)
{
    return dc_round_up(sizeof(struct workspace) + dc_arm_decoder_size, DC_PAGE_SIZE);
}

static struct workspace *take_workspace(void)
{
    struct workspace *workspace = atomic_exchange(&spare, NULL);
    if (!workspace && (workspace = dc_pages_map(workspace_size())))
        workspace->walk.decoder = dc_arm_decoder_make(workspace->decoder);
    return workspace;
}

static void give_back(struct workspace *workspace)
{
    struct workspace *other = atomic_exchange(&spare, workspace);
    if (other)
        dc_pages_unmap(other, workspace_size());
}

static void read_code(uint32_t address, void *to, size_t size)
{
    memcpy(to, (const void *)address, size);
    dc_undo_patches(address, to, size);
}

static bool find_code(uintptr_t address, struct dc_arm_code *code)
{
    struct dl_find_object module;
    if (_dl_find_object((void *)address, &module) != 0)
        return false;
    const ElfW(Ehdr) *header = module.dlfo_map_start;
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return false;
    const ElfW(Phdr) *segment = (const void *)((const char *)header + header->e_phoff);
    for (size_t left = header->e_phnum; left; left--, segment++) {
        uintptr_t start = module.dlfo_link_map->l_addr + segment->p_vaddr;
        *code = (struct dc_arm_code){start, start + segment->p_filesz, read_code};
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X && segment->p_flags & PF_R &&
            address - start < segment->p_filesz)
            return true;
    }
    return false;
}

/* False if there was no room to work in. */
static bool work_out(struct answer *answer)
{
    struct dc_arm_code code;
    if (!find_code(answer->address - 1, &code))
        return true;
    struct workspace *workspace = take_workspace();
    if (!workspace)
        return false;
    struct dc_walk *walk = &workspace->walk;
    walk->code = &code;
    if (!walk->decoder)
        answer->is_yes = false;
    else if (answer->question == DC_FOLLOWS_CALL)
        answer->is_yes = dc_follows_call(walk, answer->address);
    else if (answer->question == DC_LAYOUT_DURING_CALL)
        answer->is_yes = dc_layout_during_call(walk, answer->address, &answer->layout);
    else
        answer->is_yes = dc_layout_at_instruction(walk, answer->address, &answer->layout);
    give_back(workspace);
    return true;
}

static struct slot *set_of(const struct answer *answer)
{
    return sets[dc_hash(answer->address + answer->question, SET_BITS)];
}

static bool recall(struct answer *wanted)
{
    for (struct slot *set = set_of(wanted), *slot = set; slot < set + WAYS; slot++) {
        unsigned version = atomic_load_explicit(&slot->version, memory_order_acquire);
        struct answer copy = slot->answer;
        atomic_thread_fence(memory_order_acquire);
        if (version % 2 == 0 && copy.address == wanted->address &&
            copy.question == wanted->question && copy.generation == wanted->generation &&
            atomic_load_explicit(&slot->version, memory_order_relaxed) == version) {
            *wanted = copy;
            return true;
        }
    }
    return false;
}

/* Versions count the writes, so the slots of a set take turns. */
static void remember(const struct answer *answer)
{
    struct slot *set = set_of(answer), *slot = set;
    for (struct slot *other = set + 1; other < set + WAYS; other++)
        slot = other->version < slot->version ? other : slot;
    unsigned version = slot->version & ~1U;
    if (!atomic_compare_exchange_strong(&slot->version, &version, version + 1))
        return;
    slot->answer = *answer;
    atomic_store_explicit(&slot->version, version + 2, memory_order_release);
}

static struct answer blank_answer(enum dc_code_question question, uintptr_t address)
{
    return (struct answer){
        .address = address, .generation = dc_modules_generation(), .question = question};
}

bool dc_ask_code(enum dc_code_question question, uintptr_t address, struct dc_frame_layout *layout)
{
    struct answer answer = blank_answer(question, address);
    if (!recall(&answer) && work_out(&answer))
        remember(&answer);
    if (layout)
        *layout = answer.layout;
    return answer.is_yes;
}

bool dc_was_asked(enum dc_code_question question, uintptr_t address)
{
    struct answer answer = blank_answer(question, address);
    return recall(&answer);
}
