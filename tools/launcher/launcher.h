/* The launcher's steps. Each prints why and exits if the program cannot be checked. */
#ifndef DEFCHECK_LAUNCHER_H
#define DEFCHECK_LAUNCHER_H

#include "runtime/base/text.h"

/* As in the shell. */
#define DC_EXIT_CANNOT_RUN 126
#define DC_EXIT_NOT_FOUND 127

/* Applies an option, and adds it to the words for the runtime. False after a mistake. */
bool dc_take_option(struct dc_text *words, const char *word, struct dc_text *mistake);

/* From ~/.valgrindrc, VALGRIND_OPTS and ./.valgrindrc. */
void dc_read_valgrinds_defaults(struct dc_text *words);

/* Returns the socket. */
int dc_connect(const char *option, const char *destination);

void dc_enlarge_stack(void);

/* Returns the file to execute. */
const char *dc_resolve_program(const char *name);

void dc_check_input_files(const char *runtime_folder, const char *options);

/* The run's processes all append to these files. */
void dc_empty_output_files(void);

/* The string lasts until exec. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *dc_format(const char *format, ...);

#endif
