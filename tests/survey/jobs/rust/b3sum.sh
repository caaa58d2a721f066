# packages: b3sum
checked b3sum words.txt picture.ppm
