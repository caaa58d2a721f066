// What stock OpenSSL and zlib produce is set, whatever its values and its length.
// expect: clean
// libs: -lcrypto -lz
// needs: x86_64
#include "case.h"

#include <openssl/evp.h>
#include <zlib.h>

static void seal(const unsigned char *key, int size)
{
    unsigned char *sealed = fresh(size), tag[16];
    int length;
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    NEED(EVP_EncryptInit(cipher, EVP_aes_256_gcm(), key, key));
    NEED(EVP_EncryptUpdate(cipher, sealed, &length, key, size));
    use(sealed, length);
    NEED(EVP_EncryptFinal(cipher, sealed, &length));
    NEED(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, sizeof tag, tag));
    use(tag, sizeof tag);
    EVP_CIPHER_CTX_free(cipher);
    free(sealed);
}

static void pack(const unsigned char *bytes, int size)
{
    unsigned char packed[200], unpacked[100];
    uLongf packed_size = sizeof packed, unpacked_size = sizeof unpacked;
    NEED(compress(packed, &packed_size, bytes, size) == Z_OK);
    use(packed, packed_size);
    NEED(uncompress(unpacked, &unpacked_size, packed, packed_size) == Z_OK);
    NEED(!memcmp(unpacked, bytes, size));
}

int main(void)
{
    for (int i = 0; i < 1000; i++) {
        unsigned char digest[64];
        NEED(EVP_Digest(&i, sizeof i, digest, NULL, EVP_sha512(), NULL));
        use(digest, sizeof digest);
        seal(digest, 1 + i % 64);
        pack(digest, 1 + i % 64);
    }
}
