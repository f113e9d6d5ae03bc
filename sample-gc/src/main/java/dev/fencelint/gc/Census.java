package dev.fencelint.gc;

/** A number of objects and their total size. */
record Census(int objects, int words) {
  static final Census EMPTY = new Census(0, 0);

  Census plus(Census other) {
    return new Census(objects + other.objects, words + other.words);
  }
}
