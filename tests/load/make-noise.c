/* usage: make-noise random|encrypted|compressed MIB. Prints the same bytes each time. */
#include <openssl/evp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MIB (1 << 20)

static unsigned char plain[MIB], noise[MIB];

static uint64_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 32;
}

static void write_text(void)
{
    for (size_t i = 0; i < MIB; i++)
        plain[i] = (unsigned char)"etaoin shrdlu, ETAOIN 0123456789"[next_random() % 32];
}

static void randomise(void)
{
    for (size_t i = 0; i < MIB; i++)
        noise[i] = (unsigned char)(next_random() >> 24);
}

static void encrypt(void)
{
    static EVP_CIPHER_CTX *cipher;
    int size = 0;
    if (!cipher && !EVP_EncryptInit(cipher = EVP_CIPHER_CTX_new(), EVP_aes_128_ctr(), plain, plain))
        exit(2);
    if (!EVP_EncryptUpdate(cipher, noise, &size, plain, MIB))
        exit(2);
}

static void compress_text(void)
{
    static z_stream stream;
    if (!stream.state && deflateInit(&stream, Z_BEST_SPEED) != Z_OK)
        exit(2);
    stream.next_out = noise;
    for (stream.avail_out = MIB; stream.avail_out; deflate(&stream, Z_NO_FLUSH))
        if (!stream.avail_in) {
            write_text();
            stream.next_in = plain;
            stream.avail_in = MIB;
        }
}

int main(int count, char **words)
{
    if (count != 3)
        return 2;
    void (*fill)(void) = !strcmp(words[1], "random")      ? randomise
                         : !strcmp(words[1], "encrypted") ? encrypt
                                                          : compress_text;
    for (long left = strtol(words[2], NULL, 0); left > 0; left--) {
        fill();
        if (fwrite(noise, MIB, 1, stdout) != 1)
            return 2;
    }
    return 0;
}
