#include "unwinding.h"

#include "support.h"
#include "symbols.h"

#include "runtime/stack/stack.h"

#include <inttypes.h>

#define MAX_REGISTERS 32
#define THREAD_ID 1

static struct snapshot {
    size_t word_size;
    Dwarf_Word registers[MAX_REGISTERS];
    unsigned register_count;
    Dwarf_Addr pc;
    Dwarf_Addr stack_address;
    struct dc_field stack;
    /* Where the step to the current frame found saved registers. */
    Dwarf_Addr reads[MAX_REGISTERS];
    size_t read_count;
    size_t depth;
} snapshot;

/* Kept between requests, so that debug data is read once. */
static Dwfl *session;
static struct dc_map reported_modules;

static bool stack_word(Dwarf_Addr address, Dwarf_Word *word)
{
    Dwarf_Addr offset = address - snapshot.stack_address;
    if (offset > snapshot.stack.size || snapshot.stack.size - offset < snapshot.word_size)
        return false;
    *word = 0;
    memcpy(word, snapshot.stack.bytes + offset, snapshot.word_size);
    return true;
}

static bool read_memory(Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *word, void *unused)
{
    (void)dwfl, (void)unused;
    if (!stack_word(address, word))
        return false;
    if (snapshot.read_count < DC_COUNT(snapshot.reads))
        snapshot.reads[snapshot.read_count++] = address;
    return true;
}

static pid_t next_thread(Dwfl *dwfl, void *unused, void **thread)
{
    (void)dwfl, (void)unused;
    bool is_first = !*thread;
    *thread = &snapshot;
    return is_first ? THREAD_ID : 0;
}

static bool set_registers(Dwfl_Thread *thread, void *unused)
{
    (void)unused;
    dwfl_thread_state_register_pc(thread, snapshot.pc);
    return dwfl_thread_state_registers(thread, 0, snapshot.register_count, snapshot.registers);
}

/* libdw does not say which word was the return address. A Thumb one has its lowest bit set. */
static void add_return_slot(struct dc_message *reply, Dwarf_Addr return_address)
{
    for (size_t i = snapshot.read_count; i-- > 0;) {
        Dwarf_Word word;
        if (stack_word(snapshot.reads[i], &word) && (word | 1) == (return_address | 1)) {
            dc_message_add_number(reply, DC_FIELD_STACK_ADDRESS, snapshot.reads[i]);
            return;
        }
    }
}

static int add_frame(Dwfl_Frame *frame, void *reply)
{
    Dwarf_Addr return_address;
    if (!dwfl_frame_pc(frame, &return_address, NULL))
        return DWARF_CB_ABORT;
    if (snapshot.depth++) {
        add_return_slot(reply, return_address);
        dc_message_add_number(reply, DC_FIELD_FRAME, return_address);
    }
    snapshot.read_count = 0;
    return snapshot.depth <= DC_MAX_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

static void report_module(const char *path, uint64_t bias)
{
    /* libiberty's xasprintf misreads a 64-bit argument on a 32-bit ABI. */
    char number[20];
    snprintf(number, sizeof number, "%" PRIx64 " ", bias);
    char *key = concat(number, path, NULL);
    bool *is_reported = dc_map_obtain(&reported_modules, key, sizeof *is_reported);
    free(key);
    if (!*is_reported)
        dc_debug_data_add(session, path, bias);
    *is_reported = true;
}

static void take_request(struct dc_message *request)
{
    const char *path = "";
    snapshot = (struct snapshot){0};
    dwfl_report_begin_add(session);
    for (struct dc_field field; dc_message_next(request, &field);) {
        if (field.tag == DC_FIELD_WORD_SIZE)
            snapshot.word_size = dc_min((size_t)field.number, sizeof(Dwarf_Word));
        else if (field.tag == DC_FIELD_FRAME)
            snapshot.pc = field.number;
        else if (field.tag == DC_FIELD_REGISTER && snapshot.register_count < MAX_REGISTERS)
            snapshot.registers[snapshot.register_count++] = field.number;
        else if (field.tag == DC_FIELD_STACK_ADDRESS)
            snapshot.stack_address = field.number;
        else if (field.tag == DC_FIELD_STACK)
            snapshot.stack = field;
        else if (field.tag == DC_FIELD_MODULE)
            path = field.string;
        else if (field.tag == DC_FIELD_BIAS)
            report_module(path, field.number);
    }
    dwfl_report_end(session, NULL, NULL);
}

void dc_unwinding_forget(void)
{
    dwfl_end(session);
    session = NULL;
    dc_map_clear(&reported_modules);
}

void dc_unwinding_answer(uint64_t generation, struct dc_message *request, struct dc_message *reply)
{
    static const Dwfl_Thread_Callbacks callbacks = {
        .next_thread = next_thread,
        .memory_read = read_memory,
        .set_initial_registers = set_registers,
    };
    static uint64_t session_generation;
    dc_message_clear(reply);
    dc_message_add_number(reply, DC_REPLY_DONE, 0);
    if (generation != session_generation)
        dc_unwinding_forget();
    session_generation = generation;
    if (!session && !(session = dc_debug_data_begin()))
        return;
    take_request(request);
    if (dwfl_pid(session) == THREAD_ID ||
        dwfl_attach_state(session, NULL, THREAD_ID, &callbacks, NULL))
        dwfl_getthread_frames(session, THREAD_ID, add_frame, reply);
}
