/* The lines that end a run. */
#ifndef DEFCHECK_REPORT_SUMMARY_H
#define DEFCHECK_REPORT_SUMMARY_H

void dc_summary_print(void);

#endif
