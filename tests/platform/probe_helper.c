/* A library that the probe plugin depends on. */
int probe_helper(void) {
    return 1;
}
