/* Shifts and masks: a CRC, and an open-addressed table of its values. */
#include "../kernel.h"

static unsigned table[1 << 15];

static unsigned crc_of(unsigned word) {
    for (int bit = 0; bit < 16; bit++) word = word >> 1 ^ (0xedb88320u & -(word & 1));
    return word;
}

unsigned kernel(void) {
    unsigned seed = 5, probes = 0;
    for (int i = 0; i < 600000; i++) {
        unsigned key = crc_of(next_random(&seed) % 24000 + 1), slot = key * 2654435761u >> 17;
        for (; table[slot] && table[slot] != key; probes++) slot = (slot + 1) & 0x7fff;
        table[slot] = key;
    }
    return probes;
}
