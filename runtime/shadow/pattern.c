#include "pattern.h"

#include "internal/checked-abi.h"

uint64_t dc_pattern = DC_FIRST_PATTERN;
