# packages: netpbm
checked pamscale 1.5 picture.ppm | checked pnmtopng | cksum
