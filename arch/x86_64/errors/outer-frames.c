/* All code has unwind tables here, so the reporter need not continue a stack. */
#include "runtime/errors/report.h"

dc_stack_id dc_stack_for_report(size_t depth)
{
    return dc_stack_capture(depth);
}
