package dev.fencelint.model;

/** Where an instruction stands in its test. Both numbers count from 0. */
public record Position(int thread, int index) {}
