# Functions that change or copy their input, so that no syscall sees that it was unset.
define _GNU_SOURCE
include <pty.h>
include <signal.h>
include <termios.h>
import "libc/terminals.spec"

library "libc.so.6"

# Only the first 64 bits of a sigset_t are ever used. POSIX wants all of them set before the first
# change, and after one no bit can be told from a set one.
const is_signal(number) = number > 0 && number < NSIG

function sigaddset, sigdelset(set, signum) before dc_clear_unset_signals {
    if is_signal(signum) { set -> inout u64 }
}
function sigismember(set, signum) { if is_signal(signum) { set -> in u64 } }
function sigisemptyset(set -> in u64)
function sigandset, sigorset(dest -> out u64, left -> in u64, right -> in u64)

# A program may set the other flags later. So these report nothing: the hooks keep unset each bit
# that the call left alone, until tcsetattr shows it to the kernel.
function cfsetispeed, cfsetospeed,
         cfsetspeed(termios_p, speed) before dc_note_unset_flags after dc_keep_flags_unset
function cfmakeraw(termios_p) before dc_note_unset_flags after dc_keep_flags_unset {
    termios_p -> struct termios { out c_cc[VMIN], c_cc[VTIME]; ignore * }
}
function cfgetispeed, cfgetospeed(termios_p) before dc_check_speed_bits

# The window's size reaches the kernel as it is.
function openpty(amaster, aslave, name, termp -> terminal_settings, winp)
function forkpty(amaster, name, termp -> terminal_settings, winp)
