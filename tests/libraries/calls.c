/* Each try calls the sample library, and says how many errors that gives. */
#include "tries.h"

#include "sample.h"

#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>

#ifdef IS_CHECKED
#define REPORTED_IF_CHECKED REPORTED
#else
#define REPORTED_IF_CHECKED SILENT
#endif

static const struct job whole = {1, 2, 3};
static const int three = 3;
static jmp_buf way_out;
static int out, fd;

static struct job *without_priority(void)
{
    struct job *job = fresh(sizeof *job);
    memset(job, 0, sizeof job->id);
    memset(&job->retries, 0, sizeof job->retries);
    return job;
}

static void try_inputs_and_outputs(void)
{
    SILENT(NEED(sample_submit(&whole) == 1));
    SILENT(NEED(sample_submit(NULL) == 0));
    REPORTED(sample_submit(without_priority()));
    REPORTED(NEED(sample_chosen(without_priority()) == 7));

    char *buffer = fresh(64);
    SILENT(NEED(sample_fill(buffer, 64) == 32));
    SILENT(emit(buffer, 32));
    REPORTED(emit(buffer + 32, 32));
    REPORTED(sample_fill(buffer, 80));

    int *result = fresh(sizeof *result);
    NEED(sample_fail(EXDEV, result) == -1 && errno == EXDEV);
    REPORTED(emit(result, sizeof *result));

    buffer = fresh(8);
    NEED(sample_widen(32, 4, buffer) == INT64_C(4) << 32);
    SILENT(emit(buffer, 4));
    REPORTED(emit(buffer + 4, 4));
}

static void try_calling_conventions(void)
{
    const int *unset = fresh(sizeof *unset);
    double sum;
    SILENT(NEED(sample_mix(0.5F, 1, 0.25, 2, 4, 8, 16, 32, 64, INT64_C(1) << 40, &three, &sum) ==
                130.75 + 0x1p40));
    REPORTED(sample_mix(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, unset, &sum));
    REPORTED(sample_mix(0, 0, 0, 0, 0, 0, 0, 0, 0, *(int64_t *)fresh(8), &three, &sum));
    REPORTED(sample_mix(0, 0, *(double *)fresh(8), 0, 0, 0, 0, 0, 0, 0, &three, &sum));
    REPORTED(sample_mix(0, 0, 0, *(float *)fresh(4), 0, 0, 0, 0, 0, 0, &three, &sum));
    REPORTED_IF_CHECKED(sample_mix(0, 0, 0, 0, 0, 0, 0, 0, *unset & 1, 0, &three, &sum));

    SILENT(NEED(sample_long_double(1.5L, &three, &out) == 4.5L));
    REPORTED(sample_long_double(1, unset, &out));

    struct large large = sample_large(1, (struct large){{1, 2, 3, 4, 5, 6, 7, 8, 9}}, &three, &out);
    NEED(large.words[0] == 2 && large.words[4] == 5 && large.words[8] == 12);
    REPORTED(sample_large(0, large, unset, &out));
    REPORTED_IF_CHECKED(sample_large(*unset & 1, large, &three, &out));

    struct pair pair = sample_pair((struct pair){1.5, 4}, &three, &out);
    NEED(pair.weight == 3 && pair.count == 7);
    REPORTED(sample_pair(pair, unset, &out));

    struct point point = sample_point((struct point){1, 2, 4}, 0.5, &three, &out);
    NEED(point.x == 4 && point.y == 1.5F && point.z == 3);
    REPORTED(sample_point(point, 0, unset, &out));
    REPORTED(sample_point(point, *(double *)fresh(8), &three, &out));

    SILENT(NEED(sample_sum("idiiiiiiidd", 1, 0.5, 2, 3, 4, 5, 6, 7, 8, 0.25, 2.0) == 38.75));
    REPORTED(sample_sum("idd", *unset, 1.0, 2.0));
}

static void do_nothing(void)
{
}

static void jump_out(void)
{
    longjmp(way_out, 1);
}

static void have_a_bug(void)
{
    emit(fresh(16), 16);
}

static void try_one_report_for_one_bug(void)
{
    REPORTED(sample_send(fd, without_priority()));
    REPORTED(sample_submit_twice(without_priority()));
    EXPECT_ERRORS(2, sample_call_back(have_a_bug, without_priority(), &out));
    REPORTED(if (!setjmp(way_out)) sample_call_back(jump_out, without_priority(), &out));
    REPORTED(have_a_bug());

    REPORTED(sample_queue(*(long *)fresh(sizeof(long))));
    SILENT(sample_flush(fd));
    sample_queue(0);
}

static void try_function_pointer(void)
{
    struct device *device = sample_open();
    SILENT(NEED(device->submit(device, &whole) == 1));
    NEED(sample_open() == device);
    REPORTED(NEED(device->submit(device, without_priority()) == 2));
}

static void submit_in_handler(int number)
{
    (void)number;
    sample_submit(without_priority());
}

static void *call_often(void *unused)
{
    for (int i = 0, result; i < 2000; i++)
        NEED(sample_call_back(do_nothing, &whole, &result) == 1);
    return unused;
}

static void try_threads_and_handlers(void)
{
    pthread_t other;
    NEED(pthread_create(&other, NULL, call_often, NULL) == 0);
    SILENT(call_often(NULL); pthread_join(other, NULL));
    signal(SIGUSR1, submit_in_handler);
    REPORTED(raise(SIGUSR1));
}

static void try_addresses(void)
{
    int (*volatile submit)(const struct job *) = sample_submit;
    REPORTED(submit(without_priority()));
    Dl_info info;
    void *found = dlsym(RTLD_NEXT, "sample_submit");
    NEED(dladdr(found, &info) && strstr(info.dli_fname, "libsample") && info.dli_sname);
    NEED(strcmp(info.dli_sname, "sample_submit") == 0 && info.dli_saddr == found);
}

int main(void)
{
    fd = scratch();
    try_inputs_and_outputs();
    try_calling_conventions();
    try_one_report_for_one_bug();
    try_function_pointer();
    try_threads_and_handlers();
    try_addresses();
    sample_allocate(1234, &out);
    puts("finished");
    return 0;
}
