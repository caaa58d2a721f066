# packages: device-tree-compiler
echo '/dts-v1/; / { model = "board"; clock: clock { rate = <(6 * 7)>; }; uart { source = <&clock>; }; };' |
    checked dtc -O dtb -o board.dtb
cksum board.dtb
