/* usage: loading LIBRARY PLUGIN LATER-LIBRARY. Reaches the sample library through dlopen. */
#include "tries.h"

#include "sample.h"

#include <dlfcn.h>

typedef int submitter(const struct job *job);

static int submit_unset(void *function)
{
    struct job *job = calloc(1, sizeof *job);
    NEED(function && job);
    memcpy(&job->priority, fresh(4), 4);
    return ((submitter *)function)(job);
}

#ifdef PLUGIN
int plugin_submit(const struct job *job)
{
    return sample_submit(job) + 1;
}
#else
int main(int count, char **arguments)
{
    NEED(count == 4);
    /* More rounds than there would be thunks for, if dlclose did not free them. */
    for (int round = 0; round < 150; round++) {
        void *library = dlopen(arguments[1], round % 2 ? RTLD_NOW : RTLD_LAZY);
        NEED(library);
        if (round % 149 == 0)
            REPORTED(NEED(submit_unset(dlsym(library, "sample_submit")) == 1));
        NEED(dlclose(library) == 0);
    }

    void *plugin = dlopen(arguments[2], RTLD_LAZY | RTLD_DEEPBIND);
    NEED(plugin);
    REPORTED(NEED(submit_unset(dlsym(plugin, "plugin_submit")) == 2));
    REPORTED(NEED(submit_unset(dlsym(plugin, "sample_chosen")) == 7));
    REPORTED(NEED(submit_unset(dlvsym(plugin, "sample_changed", "SAMPLE_2")) == 2));
    int (*old)(int) = (int (*)(int))dlvsym(plugin, "sample_changed", "SAMPLE_1");
    SILENT(NEED(old && old(0x12345) == 0x12345));

    void *later = dlopen(arguments[3], RTLD_NOW);
    NEED(later);
    SILENT(NEED(submit_unset(dlsym(later, "sample_changed")) == 2));
    REPORTED(submit_unset(dlsym(later, "sample_submit")));
    NEED(!dlerror());
    puts("finished");
    return 0;
}
#endif
