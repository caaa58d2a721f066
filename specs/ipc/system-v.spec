# System V semaphores, messages and shared memory: ipc/sem.c, ipc/msg.c and ipc/shm.c.
include <linux/msg.h>
include <linux/sem.h>
include <linux/shm.h>
import "../common/time-types.spec"

# On armhf a flag in the command chooses today's structs. x86_64 has no others.
const command(cmd) = armhf ? cmd & ~IPC_64 : cmd
const is_old(cmd) = armhf && !(cmd & IPC_64)

syscall semget(int key, int nsems, int semflg)
syscall semop(int semid, sops -> in struct sembuf[nsops], uint nsops)
syscall semtimedop(int semid, sops -> in struct sembuf[nsops], uint nsops, timeout -> in timespec)
if armhf {
    syscall semtimedop_time64 as semtimedop(int semid, sops -> in struct sembuf[nsops], uint nsops,
                                            timeout -> timespec64_in)
}

syscall semctl(int semid, int semnum, int cmd, ulong arg) {
    dispatch command(cmd) {
        case IPC_RMID {}
        case GETVAL, GETPID, GETNCNT, GETZCNT { in semnum }
        case SETVAL { in semnum; arg: in int }
        case GETALL { arg -> out ushort[semaphores(semid)] }
        case SETALL { arg -> in ushort[semaphores(semid)] }
        case IPC_INFO, SEM_INFO { arg -> out struct seminfo }
        case IPC_STAT, SEM_STAT, SEM_STAT_ANY {
            if is_old(cmd) { arg -> out struct semid_ds } else { arg -> out struct semid64_ds }
        }
        case IPC_SET {
            if is_old(cmd) {
                arg -> struct semid_ds { in sem_perm.uid, sem_perm.gid, sem_perm.mode; ignore * }
            } else {
                arg -> struct semid64_ds { in sem_perm.uid, sem_perm.gid, sem_perm.mode; ignore * }
            }
        }
    }
}

syscall msgget(int key, int msgflg)
syscall msgsnd(int msqid, ptr msgp, size msgsz, int msgflg) {
    msgp -> struct msgbuf { in mtype; &mtext -> in byte[msgsz] }
}
syscall msgrcv(int msqid, ptr msgp, size msgsz, long msgtyp, int msgflg) {
    msgp -> struct msgbuf { out mtype; &mtext -> out byte[msgsz] filled ret }
}

syscall msgctl(int msqid, int cmd, ptr buf) {
    dispatch command(cmd) {
        case IPC_RMID {}
        case IPC_INFO, MSG_INFO { buf -> out struct msginfo }
        case IPC_STAT, MSG_STAT, MSG_STAT_ANY {
            if is_old(cmd) { buf -> out struct msqid_ds } else { buf -> out struct msqid64_ds }
        }
        case IPC_SET {
            if is_old(cmd) {
                buf -> struct msqid_ds {
                    in msg_perm.uid, msg_perm.gid, msg_perm.mode, msg_qbytes
                    if msg_qbytes == 0 { in msg_lqbytes }
                    ignore *
                }
            } else {
                buf -> struct msqid64_ds {
                    in msg_perm.uid, msg_perm.gid, msg_perm.mode, msg_qbytes
                    ignore *
                }
            }
        }
    }
}

syscall shmget(int key, size size, int shmflg)
syscall shmat(int shmid, ulong shmaddr, int shmflg)
syscall shmdt(ulong shmaddr)

syscall shmctl(int shmid, int cmd, ptr buf) {
    dispatch command(cmd) {
        case IPC_RMID, SHM_LOCK, SHM_UNLOCK {}
        case SHM_INFO { buf -> out struct shm_info }
        case IPC_INFO {
            if is_old(cmd) { buf -> out struct shminfo } else { buf -> out struct shminfo64 }
        }
        case IPC_STAT, SHM_STAT, SHM_STAT_ANY {
            if is_old(cmd) { buf -> out struct shmid_ds } else { buf -> out struct shmid64_ds }
        }
        case IPC_SET {
            if is_old(cmd) {
                buf -> struct shmid_ds { in shm_perm.uid, shm_perm.gid, shm_perm.mode; ignore * }
            } else {
                buf -> struct shmid64_ds { in shm_perm.uid, shm_perm.gid, shm_perm.mode; ignore * }
            }
        }
    }
}
