# packages: libc-bin
checked iconv -f latin1 -t utf-16 picture.ppm | cksum
