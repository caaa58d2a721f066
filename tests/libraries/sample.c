#include "sample.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int sample_submit(const struct job *job)
{
    return job != NULL;
}

int sample_send(int fd, const struct job *job)
{
    int32_t copy[] = {job->id, job->priority};
    return (int)write(fd, copy, sizeof copy);
}

int sample_submit_twice(const struct job *job)
{
    return sample_submit(job) + sample_submit(job);
}

/* It claims to have written half, and writes nothing, so only the spec can define the bytes. */
int sample_fill(char *buffer, size_t size)
{
    return buffer && size > 1 ? (int)size / 2 : -1;
}

int sample_fail(int error, int *result)
{
    errno = error;
    return result ? -1 : 0;
}

int64_t sample_widen(int shift, int64_t value, char *buffer)
{
    return buffer ? value << shift : 0;
}

double sample_mix(float a, int b, double c, float d, long e, long f, long g, long h, long i,
                  int64_t j, const int *k, double *sum)
{
    return *sum = a + b + c + d + (double)(e + f + g + h + i + j + *k);
}

long double sample_long_double(long double a, const int *b, int *out)
{
    return a * (*out = *b);
}

struct large sample_large(int a, struct large b, const int *c, int *out)
{
    b.words[0] += a;
    b.words[8] += *out = *c;
    return b;
}

struct pair sample_pair(struct pair a, const int *b, int *out)
{
    return (struct pair){a.weight * 2, a.count + (*out = *b)};
}

struct point sample_point(struct point a, double b, const int *c, int *out)
{
    return (struct point){a.z, a.x + (float)b, (float)(*out = *c)};
}

double sample_sum(const char *kinds, ...)
{
    double sum = 0;
    va_list list;
    va_start(list, kinds);
    for (; *kinds == 'i' || *kinds == 'd'; kinds++)
        sum += *kinds == 'i' ? va_arg(list, int) : va_arg(list, double);
    va_end(list);
    return sum;
}

int sample_call_back(void (*callback)(void), const struct job *job, int *out)
{
    callback();
    return *out = job != NULL;
}

void *sample_allocate(size_t size, int *out)
{
    void *block = malloc(size);
    *out = 1;
    return block;
}

static int submit_to_device(struct device *device, const struct job *job)
{
    return device->submitted += job != NULL;
}

struct device *sample_open(void)
{
    static struct device device = {submit_to_device, 0};
    return &device;
}

static int chosen(const struct job *job)
{
    return job ? 7 : 0;
}

__attribute__((used)) static __typeof__(chosen) *choose(void)
{
    return chosen;
}

int sample_chosen(const struct job *job) __attribute__((ifunc("choose")));

static long queued;

void sample_queue(long value)
{
    queued = value;
}

int sample_flush(int fd)
{
    long batch[] = {queued, queued};
    return (int)write(fd, batch, sizeof batch);
}

int old_changed(int number);
int old_changed(int number)
{
    return number;
}
__asm__(".symver old_changed, sample_changed@SAMPLE_1");

int new_changed(const struct job *job);
int new_changed(const struct job *job)
{
    return job ? 2 : 0;
}
#ifndef LATEST
#define LATEST "SAMPLE_2"
#endif
__asm__(".symver new_changed, sample_changed@@" LATEST);
