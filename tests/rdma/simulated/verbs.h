/* Builds verbs commands for a simulated adapter, to go by write() or through the ioctl. */
#include "methods.h"

#define EXTENDED IB_USER_VERBS_CMD_FLAG_EXTENDED

static bool is_tunnelled;
static char verb_prefix[96];

static struct {
    struct ib_uverbs_cmd_hdr header;
    uint64_t words[128];
} message;
static size_t message_size;

static uint64_t answer_words[128];

/* The four parts of the latest command. */
static struct {
    void *request, *data, *answer, *reply;
    size_t answer_size;
} verb;

struct verb_sizes {
    size_t request, answer, data, reply;
};

static inline void *add_input(uint16_t id, size_t size, void *elsewhere)
{
    if (size > sizeof(uint64_t)) {
        add(INPUT, id, size, POINTER(elsewhere));
        return elsewhere;
    }
    return size ? &add(INPUT, id, size, 0)->data : NULL;
}

static inline void lay_out_tunnel(uint32_t command, struct verb_sizes sizes)
{
    METHOD(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_INVOKE_WRITE);
    add(INPUT, UVERBS_ATTR_WRITE_CMD, sizeof(uint64_t), command);
    verb.request = add_input(UVERBS_ATTR_CORE_IN, sizes.request, message.words);
    verb.data = add_input(UVERBS_ATTR_UHW_IN, sizes.data, message.words + 64);
    verb.reply = answer_words + 64;
    if (sizes.answer)
        add(OUTPUT, UVERBS_ATTR_CORE_OUT, sizes.answer, POINTER(verb.answer));
    if (sizes.reply)
        add(OUTPUT, UVERBS_ATTR_UHW_OUT, sizes.reply, POINTER(verb.reply));
}

static inline void lay_out_write(uint32_t command, struct verb_sizes sizes)
{
    message_size = sizeof message.header + sizes.request + sizes.data;
    message.words[0] = sizes.answer ? POINTER(verb.answer) : 0;
    if (command & EXTENDED) {
        struct ib_uverbs_ex_cmd_hdr *more = (void *)message.words;
        message.header = (struct ib_uverbs_cmd_hdr){command, sizes.request / 8, sizes.answer / 8};
        more->provider_in_words = sizes.data / 8;
        more->provider_out_words = sizes.reply / 8;
        message_size += sizeof *more;
        verb.request = more + 1;
    } else {
        message.header =
            (struct ib_uverbs_cmd_hdr){command, message_size / 4, (sizes.answer + sizes.reply) / 4};
        verb.request = message.words;
    }
    verb.data = (char *)verb.request + sizes.request;
    verb.reply = (char *)verb.answer + sizes.answer;
}

static inline void *begin_verb(uint32_t command, const char *name, struct verb_sizes sizes)
{
    memset(&message, 0, sizeof message);
    memset(answer_words, 0, sizeof answer_words);
    verb.answer = answer_words;
    verb.answer_size = sizes.answer;
    (is_tunnelled ? lay_out_tunnel : lay_out_write)(command, sizes);
    snprintf(verb_prefix, sizeof verb_prefix, "%s(%s)", is_tunnelled ? "ioctl" : "write", name);
    return verb.request;
}

/* These return the request, all zero. The sizes are those of struct verb_sizes, in order. */
#define VERB(name, ...)                                              \
    begin_verb(IB_USER_VERBS_CMD_##name, "IB_USER_VERBS_CMD_" #name, \
               (struct verb_sizes){__VA_ARGS__})
#define EXTENDED_VERB(name, ...)                                                      \
    begin_verb(EXTENDED | IB_USER_VERBS_EX_CMD_##name, "IB_USER_VERBS_EX_CMD_" #name, \
               (struct verb_sizes){__VA_ARGS__})
#define SIZE(name) sizeof(struct ib_uverbs_##name)

/* Every number in the response is NEW_HANDLE. */
static inline long accept_verb(void *argument)
{
    for (size_t i = 0; i < verb.answer_size / sizeof(uint32_t); i++)
        REPLY(((uint32_t *)verb.answer)[i], NEW_HANDLE);
    return is_tunnelled ? accept_method(argument) : (long)message_size;
}

static inline void send_verb(struct source_line where, kernel_function *kernel)
{
    if (is_tunnelled)
        begin_call(where, verb_prefix, kernel, SYS_ioctl, adapter, RDMA_VERBS_IOCTL, (long)&method);
    else
        begin_call(where, verb_prefix, kernel, SYS_write, adapter, (long)&message,
                   (long)message_size);
}

#define SEND() send_verb(HERE, accept_verb)
#define SEND_TO(kernel) send_verb(HERE, kernel)

static inline void by_both_carriers(void (*scenario)(void))
{
    is_tunnelled = false;
    scenario();
    is_tunnelled = true;
    scenario();
}
