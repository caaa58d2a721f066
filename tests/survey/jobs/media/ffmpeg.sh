# packages: ffmpeg
checked ffmpeg -v error -f lavfi -i testsrc=size=160x120:duration=0.5 -i tone.wav -bitexact -threads 2 \
    -c:v mpeg4 -c:a flac clip.mkv
checked ffprobe -v error -show_packets -show_data_hash crc32 -of csv clip.mkv
