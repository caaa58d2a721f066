# packages: beanstalkd netcat-openbsd
serve beanstalkd -l unix:socket -b .
await nc -zU socket
printf 'put 1 0 60 4\r\nkalo\r\nreserve\r\ndelete 1\r\nquit\r\n' | nc -U socket
stop TERM 143
