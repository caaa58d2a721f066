# packages: gifsicle netpbm
ppmtopgm picture.ppm | pamtogif -quiet >picture.gif
checked gifsicle -O2 picture.gif --flip-horizontal picture.gif | cksum
