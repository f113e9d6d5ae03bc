package dev.fencelint.model;

/** One pair of a relation between the events of an execution. */
public record Edge(Position from, Position to) {}
