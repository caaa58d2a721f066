/* UCX's memory hooks install, and hear of the pages of a mapping and of a freed block. */
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucm/api/ucm.h>

static char *volatile watched;

static void on_unmapped(ucm_event_type_t type, ucm_event_t *event, void *unused)
{
    (void)type;
    (void)unused;
    char *start = event->vm_unmapped.address;
    if (watched >= start && watched < start + event->vm_unmapped.size)
        watched = NULL;
}

int main(void)
{
    if (ucm_set_event_handler(UCM_EVENT_VM_UNMAPPED, 0, on_unmapped, NULL) != UCS_OK ||
        ucm_test_events(UCM_EVENT_VM_UNMAPPED) != UCS_OK)
        errx(1, "the hooks do not install");
    watched = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    munmap(watched, 4096);
    if (watched)
        errx(1, "munmap goes unheard");
    for (size_t size = 400000; size < 100000000; size *= 12) {
        char *volatile block = memset(malloc(size), 1, size);
        watched = block + size / 2;
        free(block);
        if (watched)
            errx(1, "the end of a block of %zu bytes goes unheard", size);
    }
    return 0;
}
