/* A library with one function for each thing that makes a call differ from a syscall. */
#include <stddef.h>
#include <stdint.h>

struct job {
    int32_t id, priority;
    uint8_t retries;
};

struct pair {
    double weight;
    long count;
};

struct point {
    float x, y, z;
};

struct large {
    long words[9];
};

struct device {
    int (*submit)(struct device *device, const struct job *job);
    int submitted;
};

int sample_submit(const struct job *job);
int sample_send(int fd, const struct job *job);
int sample_submit_twice(const struct job *job);
int sample_fill(char *buffer, size_t size);
int sample_fail(int error, int *result);
int64_t sample_widen(int shift, int64_t value, char *buffer);

double sample_mix(float a, int b, double c, float d, long e, long f, long g, long h, long i,
                  int64_t j, const int *k, double *sum);
long double sample_long_double(long double a, const int *b, int *out);
struct large sample_large(int a, struct large b, const int *c, int *out);
struct pair sample_pair(struct pair a, const int *b, int *out);
struct point sample_point(struct point a, double b, const int *c, int *out);
double sample_sum(const char *kinds, ...);

int sample_call_back(void (*callback)(void), const struct job *job, int *out);
void *sample_allocate(size_t size, int *out);
struct device *sample_open(void);
int sample_chosen(const struct job *job);

void sample_queue(long value);
int sample_flush(int fd);

/* SAMPLE_1 had one that took an int. */
int sample_changed(const struct job *job);
