/* Every option, with its default. */
#include "options.h"

#include <limits.h>

struct dc_options dc_options = {
    .trap_syscalls = DC_AUTO,
    .num_callers = 12,
    .freelist_vol = 1 << 20,
    .redzone_size = 16,
    .show_mismatched_frees = true,
    .show_realloc_size_zero = true,
    .realloc_zero_bytes_frees = true,
    .paint_frames = true,
    .checking = true,
    .leak_check = DC_NOT_GIVEN,
    .show_leak_kinds = 1 << DC_LEAK_DEFINITE | 1 << DC_LEAK_POSSIBLE,
    .errors_for_leak_kinds = 1 << DC_LEAK_DEFINITE | 1 << DC_LEAK_POSSIBLE,
    .show_reachable = DC_AUTO,
    .show_possibly_lost = DC_AUTO,
    .color = DC_AUTO,
    .demangle = true,
    .read_inline_info = true,
    .log_fd = 2,
    .error_limit = true,
    .undef_value_errors = true,
    .default_suppressions = true,
};

#define ROW(option, kind, member, ...) \
    {.name = (option), .type = DC_OPTION_##kind, .field = &dc_options.member, __VA_ARGS__}
#define FLAG(option, member, text) ROW(option, FLAG, member, .help = (text))
#define BOOL(option, member, text) ROW(option, BOOL, member, .values = "no|yes", .help = (text))
#define CHOICE(option, member, choices, text) \
    ROW(option, CHOICE, member, .values = (choices), .help = (text))
#define NUMBER(option, member, from, to, text) \
    ROW(option, NUMBER, member, .values = "N", .least = (from), .most = (to), .help = (text))
#define TEXT(option, member, what, text) ROW(option, TEXT, member, .values = (what), .help = (text))
#define LIST(option, member, what, text) ROW(option, LIST, member, .values = (what), .help = (text))
#define LEAK_KINDS(option, member, text) \
    ROW(option, SET, member, .values = "definite|indirect|possible|reachable", .help = (text))

const struct dc_option dc_option_table[] = {
    CHOICE("--trap-syscalls", trap_syscalls, "no|yes|auto|seccomp",
           "also check syscalls made inside libc or by bare instructions [auto]"),
    BOOL("--trace-children", trace_children, "also check the programs that children execute [no]"),
    TEXT("--trace-children-skip", trace_children_skip, "GLOBS",
         "but not the programs whose paths match one of these"),
    TEXT("--trace-children-skip-by-arg", trace_children_skip_by_arg, "GLOBS",
         "nor those with an argument that matches"),
    NUMBER("--main-stacksize", main_stacksize, 0, SIZE_MAX, "raise the stack's limit to N bytes"),
    NUMBER("--num-callers", num_callers, 1, 500, "frames in a stack; at most 64 are kept [12]"),
    NUMBER("--freelist-vol", freelist_vol, 0, SIZE_MAX,
           "bytes of freed blocks to keep from reuse [1048576]"),
    NUMBER("--redzone-size", redzone_size, 0, 4096, "least bytes between heap blocks [16]"),
    BOOL("--show-mismatched-frees", show_mismatched_frees,
         "report a free or delete that does not go with the allocator [yes]"),
    BOOL("--show-realloc-size-zero", show_realloc_size_zero, "report realloc to size 0 [yes]"),
    BOOL("--realloc-zero-bytes-frees", realloc_zero_bytes_frees,
         "such a realloc frees and returns NULL, as glibc's does [yes]"),
    NUMBER("--fill-seed", fill_seed, 0, UINT32_MAX,
           "fill unset memory as an earlier run did; 0 draws a new pattern [0]"),
    BOOL("--paint-frames", paint_frames,
         "fill new stack frames of code that was not rebuilt [yes]"),
    LIST("--unpainted-module", unpainted_modules, "GLOB",
         "leave the stack frames of matching files as they are"),
    BOOL("--undef-value-errors", undef_value_errors, "report uninitialised values [yes]"),

    CHOICE("--leak-check", leak_check, "no|summary|yes|full",
           "search for leaks at exit [no; full with --xml=yes]"),
    LEAK_KINDS("--show-leak-kinds", show_leak_kinds,
               "leaks to show: a list, all or none [definite,possible]"),
    LEAK_KINDS("--errors-for-leak-kinds", errors_for_leak_kinds,
               "leaks that are errors [definite,possible]"),
    CHOICE("--show-reachable", show_reachable, "no|yes",
           "also show reachable and indirect leaks [no]"),
    CHOICE("--show-possibly-lost", show_possibly_lost, "no|yes", "show possible leaks [yes]"),
    CHOICE("--track-fds", track_fds, "no|yes|all",
           "report descriptors left open or closed twice [no]"),
    BOOL("--track-resources", track_resources,
         "the same, and for mappings and device objects too [no]"),
    TEXT("--massif-out-file", massif_out_file, "FILE", "record memory over time, for ms_print"),
    CHOICE("--time-unit", time_unit, "ms|B",
           "its time axis: milliseconds, or bytes turned over [ms]"),
    TEXT("--callgrind-out-file", callgrind_out_file, "FILE",
         "record syscalls by stack, for callgrind_annotate"),
    BOOL("--instr-atstart", checking,
         "report from the start, rather than from defcheck-ctl's on [yes]"),
    BOOL("--allow-ptrace", allow_ptrace,
         "under Yama, let defcheck-ctl and your other processes trace the program [no]"),

    LIST("--specs", specs, "FILE", "load a module that defcheck-spec build made"),
    TEXT("--record-ioctls", record_ioctls, "FILE",
         "add to FILE which bytes each ioctl with no spec changed"),
    BOOL("--verify-specs", verify_specs, "compare what calls change with their specs [no]"),
    TEXT("--confirmed-specs", confirmed_specs, "FILE",
         "add to FILE the specs that --verify-specs put to the test"),

    FLAG("-q", quiet, NULL),
    FLAG("--quiet", quiet, "print only errors and warnings (also -q)"),
    FLAG("-s", show_error_list, NULL),
    ROW("--show-error-list", BOOL, show_error_list, .values = "no|yes|all",
        .help = "end with each error's count and the suppressions used (also -s) [no]"),
    NUMBER("--log-fd", log_fd, 0, INT_MAX, "write reports to this descriptor [2]"),
    TEXT("--log-file", log_file, "FILE", "write reports to FILE; %p and %q{VAR} are replaced"),
    TEXT("--log-socket", log_socket, "ADDRESS:PORT", "send reports to a listener"),
    TEXT("--results-dir", results_dir, "FOLDER", "also keep errors there, for defcheck-merge"),
    BOOL("--xml", xml, "write errors as Valgrind's XML; needs one of the next three [no]"),
    TEXT("--xml-file", xml_file, "FILE", "where the XML goes; %p and %q{VAR} are replaced"),
    NUMBER("--xml-fd", xml_fd, 1, INT_MAX, "the descriptor that the XML goes to"),
    TEXT("--xml-socket", xml_socket, "ADDRESS:PORT", "the listener that the XML goes to"),
    TEXT("--xml-user-comment", xml_user_comment, "TEXT", "put TEXT at the start of the XML"),
    BOOL("--time-stamp", time_stamp, "start each line with the time since the run began [no]"),
    TEXT("--error-markers", error_markers, "BEGIN,END", "print these lines around each error"),
    ROW("--fullpath-after", LIST, fullpath_after, .values = "TEXT", .may_be_empty = true,
        .help = "show source files with their paths, from the end of TEXT on"),
    BOOL("--read-inline-info", read_inline_info, "show inlined calls in stacks [yes]"),
    BOOL("--show-below-main", show_below_main, "show the calls that lead to main [no]"),
    TEXT("--extra-debuginfo-path", extra_debuginfo_path, "FOLDER",
         "also look for debug files there"),
    CHOICE("--color", color, "no|yes|auto", "colour reports; auto means on a terminal [auto]"),
    BOOL("--demangle", demangle, "print C++ and Rust names as in the source [yes]"),
    BOOL("--child-silent-after-fork", child_silent_after_fork,
         "print nothing from forked children [no]"),

    NUMBER("--error-exitcode", error_exitcode, 0, 255,
           "exit with N after errors; 0 keeps the program's status [0]"),
    BOOL("--exit-on-first-error", exit_on_first_error,
         "stop at the first error; needs --error-exitcode [no]"),
    BOOL("--error-limit", error_limit, "stop printing after 1000 different errors [yes]"),

    LIST("--suppressions", suppressions, "FILE", "hide the errors that FILE describes"),
    BOOL("--default-suppressions", default_suppressions,
         "hide known harmless errors of system libraries [yes]"),
    CHOICE("--gen-suppressions", gen_suppressions, "no|all|yes",
           "print a suppression after each error [no]"),
    TEXT("--save-baseline", save_baseline, "FILE", "record this run's errors in FILE"),
    TEXT("--baseline", baseline, "FILE", "hide the errors recorded in FILE"),
    LIST("--only-module", only_module, "GLOB",
         "keep only errors whose stack or origin is in a matching file"),

    /* The launcher passes these on to the run's processes. */
    TEXT("--base-directory", base_directory, "DIRECTORY", NULL),
    NUMBER("--launched-pid", launched_pid, 1, INT_MAX, NULL),
    NUMBER("--log-fd-identity", log_fd_identity, 0, UINT32_MAX, NULL),
    NUMBER("--users-options", users_options, 0, UINT32_MAX, NULL),
    {0},
};
