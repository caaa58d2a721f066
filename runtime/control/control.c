/* Serves defcheck-ctl, in a thread that may have been anywhere, while the others are stopped. */
#include "control.h"

#include "protocol.h"

#include "runtime/errors/errors.h"
#include "runtime/leaks/leaks.h"
#include "runtime/options/options.h"
#include "runtime/profile/profile.h"

#include <errno.h>
#include <signal.h>

#define STACK_SIZE (256 << 10)

static _Alignas(16) char stack[STACK_SIZE];
static struct dc_stopped_threads threads;
static bool is_started;

static void serve(void);

struct dc_control dc_control = {
    .magic = DC_CONTROL_MAGIC,
    .self = &dc_control,
    .serve = serve,
    .stack_top = stack + STACK_SIZE - 16,
    .threads = &threads,
};

static void print_status(void)
{
    dc_print("Checking is %s; %lu errors so far", dc_options.checking ? "on" : "off",
             dc_error_count());
    dc_print_heap_in_use();
    dc_profiling_print_status();
}

static enum dc_answer obey(enum dc_command command)
{
    if (command == DC_COMMAND_ON || command == DC_COMMAND_OFF) {
        if (command == DC_COMMAND_ON && !dc_options.checking)
            dc_memory_profile_restart_growth();
        dc_options.checking = command == DC_COMMAND_ON;
        dc_print("Checking is %s", dc_options.checking ? "on" : "off");
    } else if (command == DC_COMMAND_LEAKS || command == DC_COMMAND_NEW_LEAKS) {
        dc_check_leaks((struct dc_leak_check){
            .is_full = true, .only_growth = command == DC_COMMAND_NEW_LEAKS, .stopped = &threads});
    } else if (command != DC_COMMAND_SNAPSHOT) {
        print_status();
    } else if (dc_options.massif_out_file) {
        dc_memory_profile_render(&dc_control.file);
        dc_memory_profile_print_growth();
        dc_memory_profile_restart_growth();
    } else {
        dc_print("Memory is not being recorded: start the program with --massif-out-file=FILE");
        return DC_ANSWER_REFUSED;
    }
    return DC_ANSWER_DONE;
}

static void serve(void)
{
    int error = errno;
    dc_control.answer = DC_ANSWER_BUSY;
    dc_control.text.size = dc_control.file.size = 0;
    if (is_started && !dc_signal_safe_locks_held) {
        dc_divert_log(&dc_control.text);
        dc_control.answer = obey(dc_control.command);
        dc_divert_log(NULL);
    }
    errno = error;
    for (;;)
        DC_SYSCALL(SYS_tgkill, DC_SYSCALL(SYS_getpid), DC_SYSCALL(SYS_gettid), SIGSTOP);
}

void dc_control_start(void)
{
    is_started = true;
}
