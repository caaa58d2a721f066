/* The runtime's side of the conversation with the reporter. All of this needs the session. */
#ifndef DEFCHECK_ERRORS_REPORTER_LINK_H
#define DEFCHECK_ERRORS_REPORTER_LINK_H

#include "contexts.h"
#include "message.h"
#include "report.h"

extern struct dc_reporter_state dc_reporter_state;

/* Its own, or an ancestor's. */
bool dc_reporter_exists(void);

/* Makes sure that this process has a reporter of its own. */
void dc_reporter_connect(void);

/* Makes sure that it can get one without starting a program. */
void dc_reporter_prepare(void);

/* Logs what the reporter makes of the report. False if there is no reporter. */
bool dc_reporter_send(const struct dc_report *report, enum dc_report_mode mode,
                      struct dc_outcome *outcome);

/* Replaces a request with its one reply. False if there is no reporter. */
bool dc_reporter_ask(struct dc_message *request);

/* The reporter stays across exec, unless the next program has other options. */
void dc_reporter_hand_over(struct dc_handover *handover);
void dc_reporter_take_over(bool has_same_options);

void dc_reporter_finish(void);
void dc_reporter_after_fork(void);

/* A name in --results-dir that no other process has, or NULL without that option. */
const char *dc_new_results_pattern(void);

#endif
