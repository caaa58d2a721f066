/* What exec put on the stack. This works while the library is relocated. */
#ifndef DEFCHECK_BASE_INITIAL_STACK_H
#define DEFCHECK_BASE_INITIAL_STACK_H

/* Points to argc, which the arguments and the environment follow. */
const long *dc_initial_stack(void);

/* getauxval. */
unsigned long dc_auxiliary_value(unsigned long type);

static inline char **dc_initial_environment(void)
{
    const long *count = dc_initial_stack();
    return (char **)(count + 1 + *count + 1);
}

#endif
