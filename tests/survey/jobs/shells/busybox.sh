# packages: busybox
checked busybox sh -c 'busybox sort words.txt | busybox gzip | busybox md5sum; echo $((6 * 7))'
