/* Recognises a line of source by its text, wherever in the file it has moved. */
#ifndef DEFCHECK_REPORTER_SOURCE_LINES_H
#define DEFCHECK_REPORTER_SOURCE_LINES_H

#include "symbols.h"

/* Ignores white space. 0 if the source is missing, or newer than what was built from it. */
uint32_t dc_source_line_hash(const struct dc_location *location);

#endif
