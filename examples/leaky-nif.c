/* An Erlang NIF with two bugs: it sends an unset field, and loses the block. */
#include <erl_nif.h>
#include <fcntl.h>
#include <unistd.h>

struct sample {
    ErlNifUInt64 number;
    ErlNifUInt64 checksum;
};

static ERL_NIF_TERM log_sample(ErlNifEnv *environment, int count, const ERL_NIF_TERM terms[])
{
    struct sample *sample = enif_alloc(sizeof *sample);
    if (count != 1 || !sample || !enif_get_uint64(environment, terms[0], &sample->number))
        return enif_make_badarg(environment);
    int fd = open("/dev/null", O_WRONLY);
    ssize_t written = write(fd, sample, sizeof *sample);
    close(fd);
    return enif_make_long(environment, written);
}

static ErlNifFunc functions[] = {{"log_sample", 1, log_sample, 0}};

ERL_NIF_INIT(leaky_nif, functions, NULL, NULL, NULL, NULL)
