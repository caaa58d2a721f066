# packages: lame mpg123
checked lame --quiet tone.wav tone.mp3
checked mpg123 --quiet --stdout tone.mp3 | cksum
