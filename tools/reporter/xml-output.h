/* Reports in Valgrind's XML format, protocol version 4. */
#ifndef DEFCHECK_REPORTER_XML_OUTPUT_H
#define DEFCHECK_REPORTER_XML_OUTPUT_H

#include "shared-file.h"
#include "suppressions.h"
#include "triage.h"

extern struct dc_shared_file dc_xml_file;

void dc_xml_start(const char *path, uint64_t pid, uint64_t parent);

/* `suppression` may be NULL. */
void dc_xml_add_finding(const struct dc_finding *finding, uint64_t context,
                        const char *suppression);

void dc_xml_finish(const struct dc_contexts *contexts);

#endif
