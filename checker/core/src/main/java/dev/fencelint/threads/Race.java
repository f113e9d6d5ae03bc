package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import java.util.List;

/**
 * A write and a read of one plain field, with the reason that they run on two threads.
 *
 * @param roots the threads in view that make them; none if the class only says that it is
 *     thread-safe
 */
public record Race(Site write, Site read, List<Root> roots) {}
