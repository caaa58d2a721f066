/* Keeps the reporter's rights within the program's. All of this needs the session. */
#ifndef DEFCHECK_ERRORS_REPORTER_RIGHTS_H
#define DEFCHECK_ERRORS_REPORTER_RIGHTS_H

#include "runtime/base/base.h"

/* Tells the reporter, if there is one, of rights or a root that differ from those that it knows. */
void dc_reporter_share_rights(void);

/* For a reporter that has just started: exec gives root back the capabilities that it dropped. */
void dc_reporter_give_first_rights(void);

/*
 * Once the user or the root has changed, only the reporter may still reach the folders of the
 * output files. False if it is not needed or not there; otherwise `fd` is a descriptor or -errno.
 */
bool dc_reporter_open_output(const char *path, long *fd);

#endif
