/* A kernel uses no library, so the same C runs here and on a bare emulated PC. Its result shows that both did. */
unsigned kernel(void);

static inline unsigned next_random(unsigned* seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return *seed >> 8;
}
