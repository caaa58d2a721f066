# packages: libjpeg-turbo-progs
checked cjpeg picture.ppm | checked jpegtran -rotate 90 -progressive | checked djpeg | cksum
