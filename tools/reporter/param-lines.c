/*
 * Memcheck has its own names for parameters: writev(vector[...]), socketcall.sendto(msg). Such a
 * Param line covers the whole call. One that is in our spelling covers only what it names.
 */
#include "suppressions.h"

#include "runtime/base/text.h"

#define UPPER_CASE_NAME "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct span {
    const char *start;
    size_t length;
};

/* Names of other ABIs, and of calls that libc makes by another. */
static const char *const same_calls[][2] = {
    {"send", "sendto"},
    {"recv", "recvfrom"},
    {"llseek", "lseek"},
    {"_llseek", "lseek"},
    {"_newselect", "select"},
    {"mmap2", "mmap"},
    {"open", "openat"},
    {"fstatat", "newfstatat"},
    {"sigaction", "rt_sigaction"},
    {"sigprocmask", "rt_sigprocmask"},
};

/* Memcheck follows the manual page for these, as we do. */
static const char *const calls_spelt_alike[] = {"read", "write", "pread", "pwrite", "lseek"};

static struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static bool are_equal(struct span a, struct span b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static struct span call_of(const char *param)
{
    if (dc_starts_with(param, "socketcall."))
        param += strlen("socketcall.");
    struct span call = {param, strcspn(param, "(")};
    if (call.length > 2 && dc_starts_with(param + call.length - 2, "64"))
        call.length -= 2;
    for (size_t i = 0; i < DC_COUNT(same_calls); i++)
        if (are_equal(call, span_of(same_calls[i][0])))
            return span_of(same_calls[i][1]);
    return call;
}

/* The REQUEST of "ioctl(REQUEST)"; empty for "ioctl(generic)" and "ioctl(TCSET{S,SW,SF})". */
static struct span request_of(const char *arguments)
{
    size_t length = *arguments ? strspn(arguments + 1, UPPER_CASE_NAME) : 0;
    return (struct span){arguments + 1, length && arguments[length + 1] == ')' ? length : 0};
}

/* Which element of an array is bad varies from run to run. */
static bool equal_but_for_indices(const char *a, const char *b)
{
    while (*a && *a == *b) {
        bool is_index = *a == '[';
        a += is_index ? strcspn(a, "]") : 1;
        b += is_index ? strcspn(b, "]") : 1;
    }
    return *a == *b;
}

bool dc_param_line_matches(const char *line, const char *param)
{
    struct span call = call_of(line);
    if (!are_equal(call, call_of(param)))
        return false;
    line = strchrnul(line, '(');
    param = strchrnul(param, '(');
    const char *closing = strchr(line, ')');
    bool is_our_spelling = closing && closing[1];
    for (size_t i = 0; closing && i < DC_COUNT(calls_spelt_alike); i++)
        is_our_spelling |= are_equal(call, span_of(calls_spelt_alike[i]));
    if (is_our_spelling)
        return equal_but_for_indices(line, param);
    struct span request = request_of(line);
    return !request.length || are_equal(request, request_of(param));
}
