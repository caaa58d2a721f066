/* What the launcher adds to the environment. */
#ifndef DEFCHECK_CATCH_ENVIRONMENT_H
#define DEFCHECK_CATCH_ENVIRONMENT_H

void dc_environment_start(void);

/* The environment to give a child. It lasts until the thread's next call or a release. */
char *const *dc_environment_for_child(char *const *given);
void dc_environment_release(void);

#endif
