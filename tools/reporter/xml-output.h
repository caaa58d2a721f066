/* Reports in Valgrind's XML format, protocol version 4. */
#ifndef DEFCHECK_REPORTER_XML_OUTPUT_H
#define DEFCHECK_REPORTER_XML_OUTPUT_H

#include "shared-file.h"
#include "suppressions.h"
#include "triage.h"

extern struct dc_shared_file dc_xml_file;
extern struct dc_shared_file dc_results_file; /* this process's own, in --results-dir */

/* Either path may be NULL. */
void dc_xml_start(const char *path, const char *results, uint64_t pid, uint64_t parent);

/* Makes the file of results, which otherwise waits for the first error. */
void dc_results_begin(void);

void dc_xml_add_finding(const struct dc_finding *finding, uint64_t context,
                        const char *suppression);

void dc_xml_finish(const struct dc_contexts *contexts);

#endif
