struct node { struct node next } #! 'node' is defined in terms of itself
const twice = twice * 2 #! 'twice' is defined in terms of itself
fragment again(a) { use again(a) } #! 'again' is defined in terms of itself
shape chain = ptr { value -> chain } #! 'chain' is defined in terms of itself
fd odd = !odd #! 'odd' is defined in terms of itself
struct huge { u64 words[1 << 40] } #! a field must take 0 to 1073741824 bytes
