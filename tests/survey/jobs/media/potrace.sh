# packages: potrace
checked potrace --svg -o - picture.ppm
