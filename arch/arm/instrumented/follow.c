#include "runtime/instrumented/hooks.h"

DC_EXPORT uint64_t __defcheck_follow(const struct dc_script *script, int r1, int r2, int r3, ...);

/* The caller passes over the other registers, so that the inputs lie side by side. */
uint64_t __defcheck_follow(const struct dc_script *script, int r1, int r2, int r3, ...)
{
    (void)r1;
    (void)r2;
    va_list inputs;
    va_start(inputs, r3);
    uint64_t result =
        dc_follow_script(script, (const void *)dc_variadic_address(&inputs, DC_POSITION_ON_STACK));
    va_end(inputs);
    return result;
}
