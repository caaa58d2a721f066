# packages: graphicsmagick
checked gm convert picture.ppm -sharpen 0x1 -colors 32 gif:- | cksum
