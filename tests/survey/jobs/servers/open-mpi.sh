# packages: openmpi-bin libopenmpi-dev
# true report: writev\(iov\)\[1\].iov_base points to uninitialised.*pmix_ptl_base_send_handler
# cause: The vader transport publishes a partly set struct from its stack. Memcheck agrees.
cat >sum.c <<'END'
#include <mpi.h>
#include <stdio.h>
int main(void)
{
    int rank, sum;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d\n", sum);
    return MPI_Finalize();
}
END
checked mpicc sum.c -o sum
checked mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include 127.0.0.0/8 -n 2 ./sum
