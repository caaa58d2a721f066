# packages: glslang-tools
printf '#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = sin(gl_FragCoord); }\n' >wave.frag
checked glslangValidator -V -H wave.frag
