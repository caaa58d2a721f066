# packages: fio
for engine in psync posixaio libaio mmap; do
    checked fio --name="$engine" --ioengine="$engine" --size=256k --rw=randwrite --verify=crc32c \
        --output-format=terse | cut -d ';' -f 3,5,6
done
