// System V objects and message queues, with only their inputs set.
// expect: clean
// expect: not unhandled
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <mqueue.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

static void use_semaphores(void)
{
    int set = semget(IPC_PRIVATE, 3, 0600);
    unsigned short *values = fresh(64);
    FILLS(values, 3 * sizeof *values, semctl(set, 0, GETALL, values) == 0);
    NEED(semctl(set, 0, SETALL, values) == 0 && semop(set, &(struct sembuf){0, 1, 0}, 1) == 0);
    struct semid_ds *status = FRESH(struct semid_ds);
    status->sem_perm.uid = getuid();
    status->sem_perm.gid = getgid();
    status->sem_perm.mode = 0600;
    NEED(semctl(set, 0, IPC_SET, status) == 0);
    WRITES(status->sem_nsems, syscall(SYS_semctl, set, 0, IPC_STAT | CURRENT_IPC, status) == 0);
    NEED(syscall(SYS_semctl, set, unset(0), IPC_RMID, unset(0)) == 0);
}

static void use_messages_and_memory(void)
{
    int queue = msgget(IPC_PRIVATE, 0600), segment = shmget(IPC_PRIVATE, 1, 0600);
    struct msgbuf *sent = fresh(64), *received = fresh(64);
    sent->mtype = 1;
    memcpy(sent->mtext, "abc", 3);
    FILLS(received, sizeof(long) + 3,
          msgsnd(queue, sent, 3, 0) == 0 && msgrcv(queue, received, 32, 0, 0) == 3);
    struct shmid_ds *status = FRESH(struct shmid_ds);
    WRITES(status->shm_segsz, syscall(SYS_shmctl, segment, IPC_STAT | CURRENT_IPC, status) == 0);
    NEED(msgctl(queue, IPC_RMID, NULL) == 0 && shmctl(segment, IPC_RMID, NULL) == 0);
}

static void use_posix_queue(void)
{
    struct mq_attr *attributes = FRESH(struct mq_attr);
    attributes->mq_maxmsg = 1;
    attributes->mq_msgsize = 8;
    mqd_t queue = mq_open(text("/queue"), O_CREAT | O_RDWR, 0600, attributes);
    NEED(queue >= 0 && mq_unlink("/queue") == 0);
    char *message = fresh(8);
    FILLS(message, 3,
          mq_send(queue, text("abc"), 3, 0) == 0 && mq_receive(queue, message, 8, NULL) == 3);
    WRITES(*attributes, mq_getattr(queue, attributes) == 0);
    struct sigevent *event = FRESH(struct sigevent);
    event->sigev_notify = SIGEV_NONE;
    NEED(mq_notify(queue, event) == 0);
}

int main(void)
{
    use_semaphores();
    use_messages_and_memory();
    use_posix_queue();
    return 0;
}
