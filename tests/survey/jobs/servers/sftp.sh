# packages: openssh-client openssh-sftp-server
echo 'get words.txt fetched' | checked sftp -q -b - -D /usr/lib/openssh/sftp-server
cksum fetched
