// An exception and a cancellation each pass through a wrapped call, and run the destructors.
extern "C" {
#include "sample.h"
}

#include <cstdio>
#include <pthread.h>
#include <unistd.h>

namespace
{
int out;

struct Witness {
    const char *text;
    ~Witness()
    {
        puts(text);
    }
};

void *awaitCancellation(void *)
{
    Witness witness{"cancelled"};
    sample_call_back([] { pthread_cancel(pthread_self()), pause(); }, nullptr, &out);
    return nullptr;
}
} // namespace

int main()
{
    try {
        Witness witness{"unwound"};
        sample_call_back([] { throw 5; }, nullptr, &out);
    } catch (int number) {
        printf("caught %d\n", number);
    }
    pthread_t thread;
    pthread_create(&thread, nullptr, awaitCancellation, nullptr);
    return pthread_join(thread, nullptr);
}
