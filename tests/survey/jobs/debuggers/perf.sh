# packages: linux-perf
perf stat -e task-clock true 2>/dev/null || skip 'this machine allows no perf events'
checked perf stat -x , -e task-clock -o counts ./primes
grep -o task-clock counts
