# packages: flac
checked flac --silent tone.wav
checked flac --silent -dc tone.flac | cksum
