# packages: file
checked file primes picture.ppm tone.wav records.json page.html
