# packages: stress-ng
# true report: prctl\(PR_SET_VMA\).arg5 points to unaddressable
# cause: stress-ng passes the name of a mapping as argument 4, which leaves junk in 5. strace shows it.
for stressor in context sigsegv mmap malloc vfork pthread; do
    checked stress-ng --quiet --verify "--$stressor" 1 "--$stressor-ops" 4
    echo "$stressor"
done
