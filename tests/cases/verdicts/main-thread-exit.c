// main calls pthread_exit, and the thread that outlives it makes the error.
// expect: ERROR SUMMARY: 1 errors
// stock: yes
// libs: -pthread
#include "case.h"
#include <pthread.h>

static pthread_t main_thread;

static void *outlive(void *unused)
{
    NEED(pthread_join(main_thread, NULL) == 0);
    NEED(write(scratch(), fresh(64), 64) == 64);
    return unused;
}

int main(void)
{
    pthread_t thread;
    main_thread = pthread_self();
    NEED(pthread_create(&thread, NULL, outlive, NULL) == 0);
    pthread_exit(NULL);
}
