/* Counts the programs that forked children execute unchecked, for the summary to mention. */
#ifndef DEFCHECK_ERRORS_UNCHECKED_CHILDREN_H
#define DEFCHECK_ERRORS_UNCHECKED_CHILDREN_H

void dc_unchecked_children_start(char *const *arguments);

/* Says nothing of those that were mentioned before. */
void dc_unchecked_children_mention(void);

#endif
