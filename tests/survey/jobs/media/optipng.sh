# packages: optipng netpbm
pnmtopng picture.ppm >picture.png
checked optipng -quiet picture.png
cksum picture.png
