/* Slot sizes go up by 16 bytes to 128, and then in eight steps to each power of two. */
#ifndef DEFCHECK_MALLOC_SIZE_CLASSES_H
#define DEFCHECK_MALLOC_SIZE_CLASSES_H

#include "runtime/blocks/block.h"

#define DC_LINEAR_CLASSES 8
#define DC_LINEAR_LIMIT_BITS 7
#define DC_CLASS_STEP_BITS 3
#define DC_CLASS_STEPS (1 << DC_CLASS_STEP_BITS)
#define DC_SIZE_CLASSES (DC_LINEAR_CLASSES + DC_CLASS_STEPS * 11)

static inline unsigned dc_class_of(size_t size)
{
    if (size <= 1 << DC_LINEAR_LIMIT_BITS)
        return (unsigned)(size - 1) / DC_HEAP_ALIGNMENT;
    unsigned power = 31 - (unsigned)__builtin_clz((unsigned)size - 1);
    return DC_LINEAR_CLASSES + DC_CLASS_STEPS * (power - DC_LINEAR_LIMIT_BITS) +
           (unsigned)((size - 1) >> (power - DC_CLASS_STEP_BITS)) % DC_CLASS_STEPS;
}

static inline size_t dc_class_size(unsigned size_class)
{
    if (size_class < DC_LINEAR_CLASSES)
        return ((size_t)size_class + 1) * DC_HEAP_ALIGNMENT;
    unsigned step = size_class - DC_LINEAR_CLASSES;
    return (size_t)(DC_CLASS_STEPS + 1 + step % DC_CLASS_STEPS)
           << (DC_LINEAR_LIMIT_BITS - DC_CLASS_STEP_BITS + step / DC_CLASS_STEPS);
}

#endif
