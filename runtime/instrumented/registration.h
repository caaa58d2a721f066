/* What higher layers learn of checked modules. */
#ifndef DEFCHECK_INSTRUMENTED_REGISTRATION_H
#define DEFCHECK_INSTRUMENTED_REGISTRATION_H

/* Called before each one's constructors. */
extern void (*dc_on_checked_module)(void);

#endif
