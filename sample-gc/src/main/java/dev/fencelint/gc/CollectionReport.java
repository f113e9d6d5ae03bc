package dev.fencelint.gc;

import java.time.Duration;

/**
 * What one finished collection did.
 *
 * @param number counts from 1
 * @param kind how it collected
 * @param usedWords the last collection's survivors, and all buffers that mutators have taken since
 * @param liveWords the size of the survivors
 * @param liveObjects the number of survivors
 * @param copiedByMutators how many survivors a mutator's load barrier moved
 * @param pause from the request to stop the mutators until the work of the pause was done
 */
public record CollectionReport(
    int number,
    CollectionKind kind,
    int usedWords,
    int liveWords,
    int liveObjects,
    int copiedByMutators,
    Duration pause) {}
