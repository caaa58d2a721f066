#include "refused-calls.h"

bool dc_refused_calls[DC_CALL_SET_SIZE];
