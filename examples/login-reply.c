/* A login service that frees one user's request and then answers another user. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct request {
    char user[24];
    char password[24];
};

struct reply {
    uint32_t status;
    char greeting[44];
};

static void log_in(const char *user, const char *password)
{
    struct request *request = malloc(sizeof *request);
    if (!request)
        exit(EXIT_FAILURE);
    snprintf(request->user, sizeof request->user, "%s", user);
    snprintf(request->password, sizeof request->password, "%s", password);
    if (strlen(request->password) < 8)
        fprintf(stderr, "%s has a weak password\n", request->user);
    free(request);
}

static void greet(int client, const char *user)
{
    struct reply *reply = malloc(sizeof *reply);
    if (!reply)
        exit(EXIT_FAILURE);
    reply->status = 0;
    snprintf(reply->greeting, sizeof reply->greeting, "Hello, %s", user);
    if (write(client, reply, sizeof *reply) < 0)
        perror("write");
    free(reply);
}

int main(void)
{
    log_in("admin", "correct-horse-battery");
    greet(STDOUT_FILENO, "guest");
    return EXIT_SUCCESS;
}
