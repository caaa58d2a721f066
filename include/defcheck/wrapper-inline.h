/* Arithmetic that generated wrappers share. Include <defcheck/wrapper.h> instead. */
#ifndef DEFCHECK_WRAPPER_INLINE_H
#define DEFCHECK_WRAPPER_INLINE_H

static inline int64_t defcheck_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t defcheck_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Never traps: neither on 0, nor on the least number divided by -1. */
static inline int64_t defcheck_divide(int64_t a, int64_t b)
{
    if (b == -1)
        return (int64_t)(0 - (uint64_t)a);
    return b ? a / b : 0;
}

static inline int64_t defcheck_remainder(int64_t a, int64_t b)
{
    return b && b != -1 ? a % b : 0;
}

static inline int64_t defcheck_align(int64_t value, int64_t multiple)
{
    return defcheck_divide((int64_t)((uint64_t)value + multiple - 1), multiple) * multiple;
}

static inline int64_t defcheck_bytes(int64_t count, int64_t size)
{
    int64_t bytes = 0;
    return count > 0 && __builtin_mul_overflow(count, size, &bytes) ? DEFCHECK_ALL : bytes;
}

/* How many of `size` bytes at `offset` lie inside the place. */
static inline size_t defcheck_clip(const struct defcheck_place *place, size_t offset, int64_t size)
{
    if (size <= 0 || offset >= place->size)
        return 0;
    return (uint64_t)size < place->size - offset ? (size_t)size : place->size - offset;
}

static inline void defcheck_limit(struct defcheck_place *place, int64_t size)
{
    place->size = defcheck_clip(place, 0, size);
}

/* Gives the place its share of the bytes that are left. */
static inline void defcheck_take(struct defcheck_place *place, int64_t *left)
{
    defcheck_limit(place, *left);
    *left -= (int64_t)place->size;
}

static inline struct defcheck_place defcheck_part(const struct defcheck_place *whole,
                                                  const char *name, size_t offset, int64_t size)
{
    size_t clean = whole->clean > offset ? whole->clean - offset : 0;
    return (struct defcheck_place){
        whole, name, whole->address + offset, defcheck_clip(whole, offset, size), DEFCHECK_NO_INDEX,
        clean};
}

/* One look at a whole struct usually spares a check of each field. */
static inline void defcheck_survey(struct defcheck_call *call, struct defcheck_place *place,
                                   size_t size)
{
    if (place->clean < size && DEFCHECK_HOST(call)->is_clean(call, place, 0, (int64_t)size))
        place->clean = defcheck_clip(place, 0, (int64_t)size);
}

static inline void defcheck_rename(struct defcheck_place *place, const char *name)
{
    place->name = name;
}

static inline struct defcheck_place defcheck_first(const struct defcheck_place *array)
{
    return (struct defcheck_place){array, NULL, array->address, array->size, 0, 0};
}

/* A step that goes nowhere, or out of the array, ends the walk. */
static inline void defcheck_next(struct defcheck_place *element, int64_t step)
{
    size_t left = element->parent->size - (element->address - element->parent->address);
    element->size = step > 0 && (uint64_t)step < left ? left - (size_t)step : 0;
    element->address += (uintptr_t)step;
    element->name = NULL;
    element->clean = 0;
    element->index++;
}

static inline void defcheck_follow(struct defcheck_place *element, uintptr_t next)
{
    size_t rest_of_memory = 0 - next;
    *element =
        (struct defcheck_place){element->parent, NULL, next, rest_of_memory, element->index + 1, 0};
}

static inline int64_t defcheck_address(const struct defcheck_place *place, size_t offset)
{
    return (int64_t)(place->address + offset);
}

/* A field's address, or 0 if the place ends before the field does. */
static inline uintptr_t defcheck_field(const struct defcheck_place *place, size_t offset,
                                       size_t size)
{
    return offset + size <= place->size ? place->address + offset : 0;
}

static inline int64_t defcheck_load(struct defcheck_call *call, uintptr_t address, size_t size)
{
    return DEFCHECK_HOST(call)->load(call, address, size);
}

static inline int64_t defcheck_kept(struct defcheck_call *call, uintptr_t address, size_t size)
{
    return DEFCHECK_HOST(call)->kept(call, address, size);
}

static inline void defcheck_argument(struct defcheck_call *call, unsigned index, size_t size,
                                     const char *name)
{
    if (call->undefined_bits[index])
        DEFCHECK_HOST(call)->argument(call, index, size, name);
}

static inline int64_t defcheck_register_pair(const struct defcheck_call *call, unsigned index)
{
    return (int64_t)((uint64_t)call->arguments[index + 1] << 32 | call->arguments[index]);
}

static inline int64_t defcheck_request_size(const struct defcheck_call *call)
{
    const unsigned size_shift = 16, size_mask = 0x3fff;
    return (int64_t)(call->arguments[1] >> size_shift & size_mask);
}

static inline enum defcheck_match defcheck_found(struct defcheck_wrapper *wrapper,
                                                 enum defcheck_match match, const char *name,
                                                 defcheck_phase *pre, defcheck_phase *post,
                                                 bool takes_fd)
{
    *wrapper = (struct defcheck_wrapper){name, pre, post, takes_fd};
    return match;
}

#endif
