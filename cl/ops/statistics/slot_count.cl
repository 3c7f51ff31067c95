#pragma once

/* A slot's count over all layers. */
INLINE uint slot_count(const frame *f, int channel, int slot)
{
    uint count = 0;
    ROLLED_FOR (int layer = 0; layer < PARAMS->layers; layer++)
        count += ((global const uint *)A(row)(f, layer))[channel * PARAMS->slots + slot];
    return count;
}
