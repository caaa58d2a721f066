/* What the reporter opens before it gives up the right to: modules, and the folders of outputs. */
#ifndef DEFCHECK_REPORTER_HELD_FILES_H
#define DEFCHECK_REPORTER_HELD_FILES_H

void dc_hold_module(const char *path);
void dc_release_modules(void);

/* A new descriptor for a held module, or -1. */
int dc_open_held_module(const char *path);

/* From now on, files whose names differ from this one in their digits alone can be made there. */
void dc_hold_output_folder(const char *path);

/* Like open with O_CREAT. */
int dc_open_output(const char *path, int flags);

#endif
