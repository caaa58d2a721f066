/*
 * The options of a run, shared by the launcher, the runtime and the reporter. To add one, give it
 * a field here, a row in runtime/options/table.c and a line in docs/options.md and defcheck.1.
 */
#ifndef DEFCHECK_OPTIONS_H
#define DEFCHECK_OPTIONS_H

#include "runtime/base/hash.h"
#include "runtime/base/text.h"

#define DC_OPTIONS_VARIABLE "DEFCHECK_OPTIONS"
#define DC_RUN_VARIABLE "DEFCHECK_RUN" /* the launcher's words, for every process of its run */
#define DC_MAX_FRAMES 64               /* of the program, in a stack */
#define DC_MAX_OPTIONS_LENGTH 32768
#define DC_MAX_OPTION_REPEATS 100

/* The values of an option whose choices are "no|yes|auto". */
enum {
    DC_NO,
    DC_YES,
    DC_AUTO,
    DC_TRAP_WITH_SECCOMP, /* a fourth value, of --trap-syscalls only */
};

/* Positions among the choices of --leak-check, --time-unit and --track-fds. */
enum {
    DC_LEAK_SUMMARY = 1,
    DC_LEAK_FULL = 3,
    DC_TIME_IN_BYTES = 1,
    DC_TRACK_ALL_FDS = 2,
};

#define DC_NOT_GIVEN (-1)
#define DC_DESCRIPTOR_FOLDER "/dev/fd/"

/* In the order of the choices of --show-leak-kinds. */
enum dc_leak_kind {
    DC_LEAK_DEFINITE,
    DC_LEAK_INDIRECT,
    DC_LEAK_POSSIBLE,
    DC_LEAK_REACHABLE,
    DC_LEAK_KINDS,
    DC_LEAK_HIDDEN = DC_LEAK_KINDS, /* in the summary, by a suppression, baseline or module */
    DC_LEAK_LIBCS_OWN,              /* in a search, and counted nowhere */
};

struct dc_option_list {
    size_t count;
    const char *items[DC_MAX_OPTION_REPEATS];
};

struct dc_options {
    int trap_syscalls; /* DC_NO, DC_YES, DC_AUTO or DC_TRAP_WITH_SECCOMP */
    bool trace_children;
    const char *trace_children_skip, *trace_children_skip_by_arg; /* globs, with commas between */
    size_t main_stacksize;
    size_t num_callers;
    size_t freelist_vol; /* bytes */
    size_t redzone_size;
    bool show_mismatched_frees, show_realloc_size_zero, realloc_zero_bytes_frees;
    size_t fill_seed; /* 0 draws one */
    bool paint_frames;
    struct dc_option_list unpainted_modules;

    bool checking;  /* --instr-atstart, and then defcheck-ctl's on and off */
    int leak_check; /* DC_NOT_GIVEN until the options are complete */
    unsigned show_leak_kinds, errors_for_leak_kinds; /* a bit for each enum dc_leak_kind */
    int show_reachable, show_possibly_lost;          /* DC_AUTO unless given */
    int track_fds;
    bool track_resources;
    bool allow_ptrace;
    const char *massif_out_file;
    int time_unit;
    const char *callgrind_out_file;

    struct dc_option_list specs;
    const char *record_ioctls;
    bool verify_specs;
    const char *confirmed_specs;

    bool quiet;
    bool show_error_list;
    bool child_silent_after_fork;
    int color; /* DC_NO, DC_YES or DC_AUTO */
    bool demangle;
    size_t log_fd;
    const char *log_file;
    bool xml;
    const char *xml_file;
    size_t xml_fd;                       /* 0 unless given */
    const char *log_socket, *xml_socket; /* the launcher turns them into descriptors */
    const char *xml_user_comment;
    const char *results_dir;
    bool time_stamp;
    const char *error_markers;
    struct dc_option_list fullpath_after;
    bool read_inline_info;
    bool show_below_main;
    const char *extra_debuginfo_path;

    size_t error_exitcode;
    bool exit_on_first_error;
    bool error_limit;
    bool undef_value_errors;

    struct dc_option_list suppressions;
    bool default_suppressions;
    int gen_suppressions;
    const char *baseline;
    const char *save_baseline;
    struct dc_option_list only_module;

    const char *base_directory; /* of relative paths; set once the options are loaded */
    size_t launched_pid;        /* 0 for a checked program that runs by itself */
    size_t log_fd_identity;     /* of the file that --log-fd meant when the run began, or 0 */
    size_t users_options; /* a hash of the DEFCHECK_OPTIONS that the launcher's words include */
};

/* Holds the defaults until dc_reports_start has read the two variables. */
extern struct dc_options dc_options;

enum dc_option_type {
    DC_OPTION_FLAG,    /* bool; takes no value */
    DC_OPTION_BOOL,    /* bool; yes or no */
    DC_OPTION_CHOICE,  /* int; the value's position in `values` */
    DC_OPTION_SET,     /* unsigned; a bit for each of `values` in a list, or all, or none */
    DC_OPTION_NUMBER,  /* size_t; from `least` to `most` */
    DC_OPTION_TEXT,    /* const char * */
    DC_OPTION_LIST,    /* struct dc_option_list; may be repeated */
    DC_OPTION_IGNORED, /* Valgrind's, and changes nothing here */
};

struct dc_option {
    const char *name; /* with its dashes */
    enum dc_option_type type;
    void *field;
    const char *values; /* "a|b" lists the choices; upper case ("FILE") stands for any value */
    const char *help;   /* NULL keeps the option out of --help */
    size_t least;
    size_t most;
    bool may_be_empty;
    const char *alike; /* of an ignored option: any other value gets `help` as a notice */
};

/* Each ends with a row that has no name. */
extern const struct dc_option dc_option_table[], dc_valgrind_option_table[];

/* These return false and describe a mistake in `error`. The options point into the arguments. */
bool dc_options_apply(const char *word, struct dc_text *error);

/* Why an option of Valgrind's, which is accepted, may not have the effect that it asks for. */
const char *dc_options_why_unmet(const char *word);

/*
 * Cuts the next word out of `*rest`, at white space outside quotes; a backslash protects one
 * character. NULL at the end, and after a mistake.
 */
char *dc_options_next_word(char **rest, struct dc_text *error);

/* Cuts `words` in that way. */
bool dc_options_apply_all(char *words, struct dc_text *error);

/* Checks the options against each other, once all are applied. */
bool dc_options_complete(struct dc_text *error);

/* Appends `word` so that dc_options_apply_all reads it back unchanged. */
void dc_options_quote(struct dc_text *words, const char *word);

static inline size_t dc_options_hash(const char *words)
{
    return dc_hash(dc_hash_text(words), 31) + 1;
}

/* A hash of the file that is open as `fd`; 0 if none is. */
size_t dc_file_identity(int fd);

/* Nobody else may write the files that defcheck makes, whatever the program's umask. */
#define DC_NEW_FILE_MODE 0644

/* Whether one of the globs matches the file's name, or its whole path if the glob has a slash. */
bool dc_options_match_module(const struct dc_option_list *globs, const char *path);

/* Whether one of the globs, which have commas between them, matches. They may be NULL. */
bool dc_options_match_any(const char *globs, const char *text);

/* Appends the absolute form of a path that an option gave. */
void dc_options_input_path(struct dc_text *path, const char *name);

/* The same for a file to write, in whose name %p, %n, %q{VARIABLE} and %% are replaced. */
bool dc_options_output_path(struct dc_text *path, const char *pattern, struct dc_text *error);

#endif
