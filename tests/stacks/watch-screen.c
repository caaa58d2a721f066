/*
 * usage: watch-screen last|still|CHECKSUM PROGRAM [ARGUMENT]...
 * Runs a program on the first card, and prints a checksum of what it shows:
 *   last      Of all the buffers that it showed, as they are once it has ended by itself.
 *   still     Of the picture at which it comes to rest. It is then told to end.
 *   CHECKSUM  The same, but it must come to this picture, however long that takes.
 * The program's own output goes to standard error.
 */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define MAX_BUFFERS 16
#define LOOKS_AT_REST 6
#define COLOUR_BITS 0xffffff

struct buffer {
    drmModeFB *layout;
    const uint32_t *pixels;
};

static int card;
static uint32_t crtc;
static struct buffer buffers[MAX_BUFFERS];
static size_t buffer_count;

_Noreturn static void fail(const char *what)
{
    fprintf(stderr, "watch-screen: %s\n", what);
    exit(2);
}

/* Each buffer is kept alive, so that its offset in the card names no other. */
static const struct buffer *buffer_on_screen(void)
{
    static uint64_t offsets[MAX_BUFFERS];
    drmModeCrtc *state = drmModeGetCrtc(card, crtc);
    drmModeFB *layout = state && state->buffer_id ? drmModeGetFB(card, state->buffer_id) : NULL;
    drmModeFreeCrtc(state);
    uint64_t offset;
    if (!layout || drmModeMapDumbBuffer(card, layout->handle, &offset) != 0)
        return NULL;
    for (size_t i = 0; i < buffer_count; i++) {
        if (offsets[i] == offset) {
            drmCloseBufferHandle(card, layout->handle);
            drmModeFreeFB(layout);
            return &buffers[i];
        }
    }
    void *pixels = mmap(NULL, (size_t)layout->pitch * layout->height, PROT_READ, MAP_SHARED, card,
                        (off_t)offset);
    if (pixels == MAP_FAILED || layout->bpp != 32 || buffer_count == MAX_BUFFERS)
        fail("cannot read the screen");
    offsets[buffer_count] = offset;
    buffers[buffer_count] = (struct buffer){layout, pixels};
    return &buffers[buffer_count++];
}

/* 0 for what has fewer than three colours: a blank screen, or the console. */
static uint32_t checksum(const struct buffer *buffer)
{
    if (!buffer)
        return 0;
    uint32_t sum = 0, first = buffer->pixels[0] & COLOUR_BITS, second = first;
    bool has_third = false;
    for (size_t y = 0; y < buffer->layout->height; y++) {
        const uint32_t *row = buffer->pixels + y * buffer->layout->pitch / sizeof *row;
        for (size_t x = 0; x < buffer->layout->width; x++) {
            uint32_t colour = row[x] & COLOUR_BITS;
            second = second == first ? colour : second;
            has_third |= colour != first && colour != second;
            sum = sum * 31 + colour;
        }
    }
    return has_third ? sum : 0;
}

static uint32_t watch_to_the_end(pid_t program)
{
    int status;
    for (; !waitpid(program, &status, WNOHANG); usleep(10000))
        buffer_on_screen();
    if (status != 0)
        fail("the program failed");
    uint32_t sum = 0;
    for (size_t i = 0; i < buffer_count; i++)
        sum += checksum(&buffers[i]);
    return sum;
}

/* A look may catch a buffer that is being redrawn, so one that differs only casts doubt. */
static uint32_t watch_until_still(pid_t program, uint32_t wanted)
{
    uint32_t picture = 0;
    for (int trust = 0; wanted ? picture != wanted : trust < LOOKS_AT_REST; sleep(1)) {
        if (waitpid(program, NULL, WNOHANG))
            fail("the program ended early");
        uint32_t seen = checksum(buffer_on_screen());
        picture = trust && !wanted ? picture : seen;
        if (seen)
            trust += seen == picture ? 1 : -1;
    }
    kill(program, SIGTERM);
    waitpid(program, NULL, 0);
    return picture;
}

int main(int argc, char **argv)
{
    card = open("/dev/dri/card0", O_RDWR | O_CLOEXEC);
    drmModeRes *resources = drmModeGetResources(card);
    if (argc < 3 || !resources || drmDropMaster(card) != 0)
        fail("needs a program, and a card that nobody uses");
    crtc = resources->crtcs[0];
    pid_t program = fork();
    if (program == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvp(argv[2], argv + 2);
    }
    if (program <= 0)
        fail(strerror(errno));
    uint32_t picture = strcmp(argv[1], "last") == 0
                           ? watch_to_the_end(program)
                           : watch_until_still(program, (uint32_t)strtoul(argv[1], NULL, 10));
    if (!picture)
        fail("the program showed nothing");
    printf("%" PRIu32 "\n", picture);
    return 0;
}
