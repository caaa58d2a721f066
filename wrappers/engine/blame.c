/* Names the parameter and the field of an error. None of this runs for a clean call. */
#include "fd-identity.h"
#include "host.h"

#define MAX_PATH_STEPS 32

struct wording {
    char param[256];
    char detail[192];
};

static bool encloses(const struct defcheck_place *outer, const struct defcheck_place *inner)
{
    for (; inner; inner = inner->parent)
        if (inner == outer)
            return true;
    return false;
}

/* The first name goes in parentheses, unless a command is there already. */
static void add_name(struct dc_text *text, bool *has_subject, const char *name)
{
    dc_text_format(text, *has_subject ? ".%s" : "(%s)", name);
    *has_subject = true;
}

void dc_add_path(struct dc_text *text, const struct dc_call *call,
                 const struct defcheck_place *place, const char *field)
{
    const struct defcheck_label *label = &call->shared.label;
    const struct defcheck_place *steps[MAX_PATH_STEPS];
    size_t count = 0;
    for (; place && count < MAX_PATH_STEPS && !encloses(place, label->root); place = place->parent)
        steps[count++] = place;

    bool has_subject = false;
    dc_text_add(text, call->wrapper.name);
    if (label->text)
        add_name(text, &has_subject, label->text);
    while (count--) {
        if (steps[count]->name)
            add_name(text, &has_subject, steps[count]->name);
        else if (steps[count]->index != DEFCHECK_NO_INDEX)
            dc_text_format(text, "[%zu]", steps[count]->index);
    }
    if (field)
        add_name(text, &has_subject, field);
}

static struct dc_blame word(struct wording *wording, const struct dc_call *call,
                            const struct defcheck_place *place, const char *field)
{
    struct dc_text param = DC_TEXT(wording->param);
    struct dc_text detail = DC_TEXT(wording->detail);
    dc_add_path(&param, call, place, field);
    if (call->wrapper.takes_fd)
        dc_describe_fd(&detail, (int)call->shared.arguments[0]);
    return (struct dc_blame){.param = param.data,
                             .detail = detail.length ? detail.data : NULL,
                             .is_of_function = call->function != NULL};
}

/* False if it is listed already, or the list is full. */
static bool enlist(struct dc_call *call, uintptr_t item)
{
    for (size_t i = 0; i < call->reports; i++)
        if (call->reported_sites[i] == item)
            return false;
    if (call->reports == DC_MAX_REPORTS_PER_CALL)
        return false;
    call->reported_sites[call->reports++] = item;
    return true;
}

static bool is_news(struct dc_call *call, uintptr_t site)
{
    return enlist(call, site) && (!dc_hooks.is_blamed_above || !dc_hooks.is_blamed_above());
}

static const struct defcheck_place *root_of(const struct defcheck_place *place)
{
    while (place->parent)
        place = place->parent;
    return place;
}

/* Tells apart the pointers that lead to places, even two arguments of the same value. */
static uintptr_t pointer_to(const struct defcheck_place *place)
{
    while (place->parent && place->address - place->parent->address < place->parent->size)
        place = place->parent;
    return place->address + (uintptr_t)root_of(place)->name;
}

static bool is_passed(const struct dc_call *call, uintptr_t address)
{
    for (size_t i = 0; i < DC_SYSCALL_ARGUMENTS; i++)
        if (call->shared.arguments[i] == address)
            return true;
    return false;
}

static bool is_probe(const struct dc_call *call, const struct defcheck_place *place)
{
    const struct defcheck_place *root = root_of(place);
    /* A field or an element goes with the pointer to its struct or array. */
    bool is_inside = place->address - root->address < root->size;
    uintptr_t pointer = is_inside ? root->address : place->address;
    return dc_backend_is_probe(call->syscall, pointer, is_inside && is_passed(call, pointer));
}

DC_COLD void dc_blame_range(struct dc_call *call, const void *site,
                            const struct defcheck_place *place, const char *field,
                            uintptr_t address, size_t size, enum dc_need need, bool is_field)
{
    bool is_addressable = dc_backend_satisfies(address, size, DC_NEED_ADDRESSABLE);
    if (!is_addressable) {
        char byte = 0;
        call->had_wild_range = true;
        call->met_unreadable |= !dc_backend_read(&byte, address, 1);
        call->must_refuse |= !dc_fence(call, address);
    }
    if (dc_backend_is_probe && !call->function && is_probe(call, place))
        return;
    /* A wild pointer to a struct is one mistake, however many fields the struct has. */
    if (!is_addressable && !enlist(call, pointer_to(place)))
        return;
    /* Arguments of one shape share its code. */
    if (is_news(call, (uintptr_t)site + (uintptr_t)root_of(place)->name)) {
        struct wording wording;
        struct dc_blame blame = word(&wording, call, place, field);
        blame.reading = (struct dc_reading){dc_site_of(call), is_field};
        dc_backend_report_range(&blame, address, size, need);
    }
}

static unsigned long undefined_bits_of(const struct dc_call *call, unsigned index)
{
    return (call->function ? call->function->undefined_bits : call->syscall->undefined_bits)[index];
}

static bool is_unset(const struct dc_call *call, unsigned index, size_t size)
{
    unsigned long used_bits = size < sizeof(long) ? (1UL << size * 8) - 1 : ~0UL;
    return undefined_bits_of(call, index) & used_bits ||
           (dc_backend_is_unset &&
            dc_backend_is_unset(call->shared.arguments[index], size, dc_site_of(call) + 1 + index));
}

void dc_host_argument(struct defcheck_call *shared, unsigned index, size_t size, const char *name)
{
    struct dc_call *call = dc_call_of(shared);
    if (call->is_second_look || !is_unset(call, index, size))
        return;
    /* The halves of a register pair have one name. */
    if (is_news(call, (uintptr_t)name)) {
        struct wording wording;
        struct dc_blame blame = word(&wording, call, NULL, name);
        struct dc_syscall alone = {.registers = {(long)shared->arguments[index]},
                                   .undefined_bits = {undefined_bits_of(call, index)},
                                   .origin = call->function ? call->function->origin
                                                            : call->syscall->origin};
        dc_backend_report_register(&blame, call->function ? &alone : call->syscall,
                                   call->function ? 0 : index, size);
    }
}
