// The last semaphore, a flag, a mode, a message and a size are unset.
// expect: Syscall param semctl(SETALL).arg points to uninitialised
// expect: Syscall param semop(sops)[0].sem_flg points to uninitialised
// expect: Syscall param shmctl(IPC_SET).buf.shm_perm.mode points to uninitialised
// expect: Syscall param msgsnd(msgp).mtext points to uninitialised
// expect: Syscall param mq_open(attr).mq_msgsize points to uninitialised
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <mqueue.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

int main(void)
{
    int set = semget(IPC_PRIVATE, 3, 0600);
    unsigned short values[3] = {0};
    UNSET(values[2]);
    NEED(syscall(SYS_semctl, set, 0, SETALL | CURRENT_IPC, values) == 0);
    struct sembuf operation = {0, 1, 0};
    UNSET(operation.sem_flg);
    NEED(syscall(SYS_semop, set, &operation, 1) == 0 && semctl(set, 0, IPC_RMID) == 0);

    struct shmid_ds *status = FRESH(struct shmid_ds);
    status->shm_perm.uid = status->shm_perm.gid = 0;
    syscall(SYS_shmctl, -1, IPC_SET | CURRENT_IPC, status);
    struct msgbuf *message = fresh(64);
    message->mtype = 1;
    msgsnd(-1, message, 16, 0);

    struct mq_attr *attributes = FRESH(struct mq_attr);
    attributes->mq_maxmsg = 0;
    mq_open("/queue", O_CREAT | O_RDWR, 0600, attributes);
    return 0;
}
