# packages: imagemagick
checked convert picture.ppm -resize 150% -blur 0x2 -rotate 10 jpg:- | cksum
