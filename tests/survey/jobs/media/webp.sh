# packages: webp
checked cwebp -quiet -mt picture.ppm -o picture.webp
checked dwebp -quiet picture.webp -ppm -o - | cksum
