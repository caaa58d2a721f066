# packages: pngquant netpbm
pnmtopng picture.ppm | OMP_NUM_THREADS=1 checked pngquant 32 - | cksum
