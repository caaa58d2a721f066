/* Baselines: the errors of one run, in a form that outlasts rebuilds. See docs/suppressions.md. */
#ifndef DEFCHECK_REPORTER_BASELINE_H
#define DEFCHECK_REPORTER_BASELINE_H

#include "finding.h"
#include "shared-file.h"

extern struct dc_shared_file dc_saved_baseline;

void dc_baseline_load(const char *name);

/* Begins a process's errors. `save_path` may be NULL. */
void dc_baseline_start(const char *save_path);

/* Records the finding if a baseline is being saved. True if the loaded one has it. */
bool dc_baseline_note(const struct dc_finding *finding);

#endif
