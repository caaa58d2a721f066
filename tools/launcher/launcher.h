/* The launcher's steps. Each prints why and exits if the program cannot be checked. */
#ifndef DEFCHECK_LAUNCHER_H
#define DEFCHECK_LAUNCHER_H

/* As in the shell. */
#define DC_EXIT_CANNOT_RUN 126
#define DC_EXIT_NOT_FOUND 127

/* Returns the file to execute. */
const char *dc_resolve_program(const char *name);

void dc_check_input_files(const char *runtime_folder, const char *options);

/* The run's processes all append to these files. */
void dc_empty_output_files(void);

/* The string lasts until exec. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *dc_format(const char *format, ...);

#endif
